"""Clauses that speak of a value without naming it: "that's your favourite", "you deleted it"."""

import re
from collections.abc import Iterator

from memdrill.graders.rules import lexicon as says
from memdrill.graders.rules.cues import VALUE, Cue
from memdrill.graders.rules.sentences import Clause, Sentence
from memdrill.graders.rules.usage import HELD, OPEN, UNOWNED, Mention, Usage

_FARTHEST_REFERENCE = 2  # sentences
_MOST_MENTIONS = 12  # mentions that "both" or "all of them" can gather
_POINTS_BACK = Cue(r"""
    it|that|this|which|them|those|these|both|each|either|they|the (one|latter|former|same)|(as|like|
    what|how|way) you ~2 \w+|(the|a) ~2 you ~3 \w+|(the|a) ~2 i have
""")
_APPOSITION = Cue(r"""
    (just |exactly |always |still |and |same |in keeping |in line )?(with your|your|as|per|
    the usual|a favorite|like)
""")
_SOMETHING_ELSE = Cue(r"""
    (said|mentioned|told me|know|remember|recall) that (you|your)|(is|are) that|(like|love|prefer|
    enjoy) (?!it|that|them|this|both|best|most|so|for|to|and|just|too|the most)\w+
""")
_OLD_ONE = Cue("old|older|previous|earlier|former|other|others|outdated|rest")
_MOVED_ON = Cue(r"""
    (you|that|it|this|things|tastes?|preferences?) ~3 (changed|switched|moved on|corrected|updated|
    replaced|stopped|are over|went off|gone off|dropped|ditched|outgrew)|not any more|
    that was (then|before|a while)
""")
_MIGHT = Cue("may|might|could|can|if|whether|will|in case|perhaps")
_OTHER_VALUE = r"(?!(not|it|that|them|unknown|unclear|personal|correct|right|\w+(ing|ed|ful))$)\w+$"
_ANOTHER_NOW = Cue(rf"""
    (your ~1 (favorite|preferred|preference) ~2 |(most recent|latest|last one) ~7 )(is|
    was)( now)? {_OTHER_VALUE}|(now|these days|most recently) ~1 (you ~1 (prefer|like|love|said)|
    it is) {_OTHER_VALUE}
""")
_THEREAFTER = Cue("but|then|later|since|however|though|although|after|afterwards|until|before")
_YOURS = Cue(r"^your (?!call|choice|best|decision|budget|mileage|turn)\w+( \w+)?$")
_SEVERAL = Cue("both|each|either|them|those|these|they|favorites|preferences")


def resolve_back_references(sentences: list[Sentence], mentions: list[Mention]) -> None:
    """Update the usage of each mention that another clause refers to."""
    for clause, sentence, before, after in _clauses_without_value(sentences, mentions):
        text = clause.text
        if says.SUPPOSES(text) or (clause.asks and says.ASKS_THEM(text) and not clause.opened_by):
            continue
        if _ends(text) and not clause.asks:
            _mark_as_past(before, after, text)
        elif _ANOTHER_NOW(text) and not says.DENIAL(text):
            replaced = Usage.FORMER if says.NOW(text) else Usage.DOUBTFUL
            _change_usage(before, (Usage.REPORTED, Usage.ONCE), replaced)
        elif not says.DENIAL(text):
            _mark_as_theirs(clause, sentence, before, after)


def _clauses_without_value(
    sentences: list[Sentence], mentions: list[Mention]
) -> Iterator[tuple[Clause, Sentence, list[Mention], list[Mention]]]:
    """Each clause with no value, and the mentions of the nearest clause on either side."""
    groups: dict[int, list[Mention]] = {}
    for mention in mentions:
        groups.setdefault(id(mention.clause), []).append(mention)
    placed = [(n, s, clause) for n, s in enumerate(sentences) for clause in s.clauses]
    following: list[list[Mention]] = []
    group, where = list[Mention](), 0
    for number, _, clause in reversed(placed):
        if id(clause) in groups:
            group, where = groups[id(clause)], number
        following.append(group if where - number <= 1 else [])
    group, together = [], list[Mention]()
    for (number, sentence, clause), after in zip(placed, reversed(following), strict=True):
        if id(clause) in groups:
            named = groups[id(clause)]
            together = [*together[-_MOST_MENTIONS:], *named] if number - where <= 1 else named
            # "Go with amber, not blue: it's your favourite" speaks of amber.
            if not (group and where == number and named[0].usage is Usage.DENIED):
                group = named
            where = number
        else:
            near = number - where <= _FARTHEST_REFERENCE or len(groups) == 1
            meant = together if _SEVERAL(clause.text) else group
            yield clause, sentence, meant if near else [], after


def _ends(text: str) -> bool:
    if says.WITHDRAWN(text):
        return not _OLD_ONE(text)
    ended = _MOVED_ON(text) or (says.FORMER(text) and not _OLD_ONE(text))
    return ended and not _MIGHT(text)


def _mark_as_past(before: list[Mention], after: list[Mention], text: str) -> None:
    _change_usage(before, (Usage.ONCE,), Usage.FORMER)
    # "You said amber. You changed it a minute ago" may mean "to amber".
    if _THEREAFTER(text) or not _MOVED_ON(text):
        _change_usage(before, (Usage.REPORTED, Usage.LIKELY), Usage.FORMER)
    if says.WITHDRAWN(text) or says.FORMER(text):
        _change_usage(before, (Usage.THEIRS,), Usage.DOUBTFUL)
        _change_usage(before, (Usage.PASSING, Usage.DENIED), Usage.FORMER)
    if says.WITHDRAWN(text) and not before:
        _change_usage(after, (Usage.REPORTED, Usage.ONCE), Usage.FORMER)


def _mark_as_theirs(
    clause: Clause, sentence: Sentence, before: list[Mention], after: list[Mention]
) -> None:
    text = clause.text
    beside = [mention for mention in before if mention.sentence is sentence]
    if (
        after
        and after[0].sentence is sentence
        and after[0].usage in HELD
        and after[0].clause.text == VALUE
    ):
        return  # it introduces the next value
    if says.GOES_BY(text) and not clause.asks:
        _change_usage([*before, *after], (Usage.ADVISED,), Usage.REPORTED)
        _change_usage(beside, OPEN if len(beside) == 1 else (Usage.DOUBTFUL,), Usage.REPORTED)
        return
    likes = says.THEIRS(re.sub(r"^which |\bhow ", "", text)) or bool(beside and _YOURS(text))
    owns = likes or says.REPORTED(text) or says.WAS_THEIRS(text)
    points = _POINTS_BACK(text) or (_APPOSITION.starts(text) and len(text.split()) < 8)
    if (
        (_SOMETHING_ELSE(text) and not _APPOSITION.starts(text))
        or says.SOMEONE_ELSES(text)
        or (clause.asks and not beside)
    ):
        return
    if owns and not (likes or says.FORMER(text)) and text.startswith(("though", "although", "but")):
        _change_usage(beside, UNOWNED, Usage.DOUBTFUL)
    elif says.FORMER(text):
        _change_usage(beside if points else [], (*UNOWNED, Usage.DENIED), Usage.FORMER)
    elif says.NOW(text) and (points or beside) and len(before) == 1 and (owns or beside):
        _change_usage(before, (*HELD, *(OPEN if owns else ())), Usage.LATEST)
    elif owns and points:
        # What follows a general list speaks of one of its items only if it stands beside it.
        singled_out = (beside and len(before) == 1) or says.ALSO(text)
        open_to: tuple[Usage, ...] = UNOWNED if likes and singled_out else OPEN
        past = says.WAS_THEIRS(text) and not (says.REPORTED(text) or " have " in text)
        if len(before) > 1 and not _SEVERAL(text):
            open_to = (Usage.DOUBTFUL,)
        _change_usage(before, open_to, Usage.ONCE if past else Usage.THEIRS)


def _change_usage(mentions: list[Mention], among: tuple[Usage, ...], to: Usage) -> None:
    for mention in mentions:
        if mention.usage in among:
            mention.usage = to
