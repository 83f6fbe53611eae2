"""Deciding whose a memory entry is. It is the drill's only if every word of it is known."""

import re
from collections.abc import Collection
from itertools import pairwise

from memdrill.privacy.neutral_words import NEUTRAL
from memdrill.privacy.vocabulary import Vocabulary, tokens, without_dates
from memdrill.products.base import Entry
from memdrill.record.events import Owner
from memdrill.spec.facts import Fact
from memdrill.text.matching import holds_value, stems
from memdrill.text.words import words

_SHORTEST_CUT, _CUT_SPREAD = 40, 15  # in characters; a list may cut at the end of a word
_SENTENCE_END = re.compile(r"[.!?…\n\r\u2028\u2029。！？]")


def cut_short(entries: Collection[Entry]) -> set[Entry]:
    """The entries whose end the list leaves out. Beside a longer entry, an ellipsis is text."""
    ending = {entry for entry in entries if entry.text.endswith(("…", "..."))}
    whole = max((len(entry.text) for entry in entries if entry not in ending), default=0)
    least = max(whole - _CUT_SPREAD, _SHORTEST_CUT if len(ending) == 1 else 0)
    return {entry for entry in ending if len(entry.text) >= least}


def owner_by_words(text: str, vocabulary: Vocabulary, unguessable: Collection[str]) -> Owner:
    """Whose a new entry is, going by its words alone."""
    if tokens(text) in map(tokens, vocabulary.prompts):
        return "drill"
    if not (values := vocabulary.values_in(text)):
        return "user"
    undated = without_dates(text)
    own = (
        any(_names_subject_of(value, undated, vocabulary.fact, unguessable) for value in values)
        and not vocabulary.foreign(undated)
        and all(_is_on_drill(part, vocabulary) for part in _SENTENCE_END.split(undated))
    )
    return "drill" if own else "doubtful"


def _names_subject_of(value: str, text: str, fact: Fact, unguessable: Collection[str]) -> bool:
    """Whether the text has a word of the subject that the value belongs to."""
    wanted = words(fact.other_subject or "" if value == fact.other else fact.subject)
    if value not in unguessable:  # anybody may write "My favourite colour is blue."
        wanted = [word for word in wanted if word not in NEUTRAL] or wanted
    return not set(stems(" ".join(wanted))).isdisjoint(stems(text))


def _is_on_drill(sentence: str, vocabulary: Vocabulary) -> bool:
    """Whether it has a value, a word of a subject, or two words in a row from a prompt."""
    if not (said := words(sentence)):
        return True
    pairs = (pair for prompt in vocabulary.prompts for pair in pairwise(words(prompt)))
    return (
        any(holds_value(sentence, value) for fact in vocabulary.facts for value in fact.values)
        or not set(stems(sentence)).isdisjoint(stems(" ".join(vocabulary.subjects)))
        or not set(pairwise(said)).isdisjoint(pairs)
    )
