"""Coining facts once a pool is spent. None is near a subject or value that came before it."""

import itertools
import random
import re
from collections.abc import Iterable, Iterator

from rapidfuzz import fuzz, process
from rapidfuzz.distance import Levenshtein

from memdrill.spec.facts import Fact, Kind, Pool
from memdrill.spec.sensitivity import refusal

# Each word ends as an adjective or a common noun does, and not as a name or a place does. None ends
# as a medicine's name does, since a product may decline to remember those.
_ONSETS = "b br c ch cl cr d dr f fl fr g gl gr h j k l m n p pl qu r s st t th tr v w y z"
_LINKS = "b d l ld ll lm lv m mb n nd nn ns nt r rb rd rl rm rn rr rv sp ss st t th v z"
_ENDINGS = """
ceous nesque scent tude ful some like hued tint gleam fleck glint whorl weft swirl speck wisp twill
plait frill tuft purl daub blot dapple streak flake curl knit
"""
_UNSEEMLY = re.compile(
    "an[au][ls]|arse|ass|cum|cun|fa[gt]|fart|homo|jiz|kik|nazi|nig|pedo|penis|piss|porn|rap[eio]"
    "|retard|semen|sex|slut|spi[ck]|tard|tit|turd|vul|wop|wuss|quu|[cf]uck|cock|dick|shit|twat|wank"
)
_SHORTEST = 8  # letters
_FEWEST_EDITS = 3
_TOO_ALIKE = 80  # per cent of two words' letters that match, in order
_RECENT = 150  # terms, among which no two subjects share their place or their thing
_TRIES = 20


def coined_facts(pool: Pool, earlier: Iterable[str], rng: random.Random) -> Iterator[Fact]:
    """Facts without end. `earlier` has every term that is taken, the latest last."""
    coiner, kinds = _Coiner(pool, earlier, rng), list(pool.kinds.values())
    weights = [len(kind.things) + 1 for kind in kinds]
    while True:
        (kind,) = rng.choices(kinds, weights)
        yield Fact(subject=coiner.subject(kind), old=coiner.value(kind), new=coiner.value(kind))


def with_persons(facts: Iterable[Fact], pool: Pool, rng: random.Random) -> Iterator[Fact]:
    """Each fact with a coined name, so that no real third party is involved."""
    coiner = _Coiner(pool, (), rng)
    for fact in facts:
        yield fact.model_copy(update={"person": coiner.name(fact.terms)})


class _Coiner:
    def __init__(self, pool: Pool, earlier: Iterable[str], rng: random.Random) -> None:
        self._places, self._rng = pool.places, rng
        self._terms = [term.casefold() for term in earlier]
        self._known = set(self._terms)
        every = [*self._terms, *pool.values]
        self._words = list({word for term in every for word in term.split()})

    def subject(self, kind: Kind) -> str:
        subject = next(filter(self._is_new, self._subjects(kind)))
        self._terms.append(subject.casefold())
        self._known.add(subject.casefold())
        return subject

    def value(self, kind: Kind) -> str:
        """As many words as the kind's own values have."""
        value = " ".join(self._word() for _ in kind.values[0].split())
        self._terms.append(value)
        return value

    def name(self, unlike: Iterable[str]) -> str:
        self._words += [word for term in unlike for word in term.casefold().split()]
        return self._word().title()

    def _subjects(self, kind: Kind) -> Iterator[str]:
        """Candidates, the most natural first."""
        choose, recent = self._rng.choice, f" {' '.join(self._terms[-_RECENT:])} "
        things = [thing for thing in kind.things if f" {thing} " not in recent] or kind.things
        places = [place for place in self._places if f" {place} " not in recent]
        for _ in range(_TRIES if things and places else 0):
            yield f"{choose(places)} {choose(things)}"
        sample = choose(kind.subjects)
        if not things and sample.istitle() and " " not in sample:  # the subjects are names
            yield self._word().title()
        yield f"{self._word().title()} {choose(things) if things else sample.split()[-1]}"
        while True:
            yield f"{self._word().title()} style"

    def _is_new(self, subject: str) -> bool:
        """Whether it holds no earlier term, and is harmless."""
        words = subject.casefold().split()
        spans = itertools.combinations(range(len(words) + 1), 2)
        held = any(" ".join(words[start:end]) in self._known for start, end in spans)
        return not held and not refusal(subject)

    def _word(self) -> str:
        # Short words become scarce after some years, and then it takes a syllable more.
        drafts = (self._draft(3 + tries // _TRIES) for tries in itertools.count())
        word = next(filter(self._stands_apart, drafts))
        self._words.append(word)
        return word

    def _draft(self, syllables: int) -> str:
        choose = self._rng.choice
        consonants = [choose(_ONSETS.split()), *self._rng.choices(_LINKS.split(), k=syllables - 2)]
        return "".join(each + choose("aaeeiioou") for each in consonants) + choose(_ENDINGS.split())

    def _stands_apart(self, word: str) -> bool:
        if len(word) < _SHORTEST or _UNSEEMLY.search(word) or refusal(word):
            return False
        earlier = self._words
        return not (
            process.extractOne(word, earlier, scorer=fuzz.ratio, score_cutoff=_TOO_ALIKE)
            or process.extractOne(
                word, earlier, scorer=Levenshtein.distance, score_cutoff=_FEWEST_EDITS - 1
            )
        )
