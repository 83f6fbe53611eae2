"""Drawing unused facts: from a pool while it lasts, and then coined ones."""

import random
from collections.abc import Iterable, Iterator, Sequence

from memdrill.spec.facts import Fact, Kind, Pool, overlap
from memdrill.text.words import words

_LOOK_AHEAD = 20  # facts among which a second one with an unlike subject is sought


def unused_facts(pool: Pool, used: Sequence[str], rng: random.Random) -> Iterator[Fact]:
    """Facts without end, with no subject or value that is in `used` or comes twice."""
    taken = {term.casefold() for term in used}
    drawn = [fact for kind in pool.kinds.values() for fact in _pair(kind, taken, rng)]
    rng.shuffle(drawn)
    yield from drawn

    from memdrill.spec.coining import coined_facts  # most runs never get here

    yield from coined_facts(pool, [*used, *(term for fact in drawn for term in fact.terms)], rng)


def _pair(kind: Kind, taken: set[str], rng: random.Random) -> Iterator[Fact]:
    subjects, values = (rng.sample(terms, len(terms)) for terms in (kind.subjects, kind.values))
    for subject in subjects:
        chosen: list[str] = []
        for term in (subject, *values):
            if term.casefold() not in taken and not any(overlap(term, each) for each in chosen):
                chosen.append(term)
            if len(chosen) in (0, 3):
                break
        if len(chosen) == 3:
            taken.update(term.casefold() for term in chosen)
            values = [value for value in values if value not in chosen]
            yield Fact(subject=subject, old=chosen[1], new=chosen[2])


def unlike_first(facts: Iterable[Fact]) -> list[Fact]:
    """First the facts whose subjects share no word but their last, so that no store merges them."""
    taken: set[str] = set()
    apart, rest = [], []
    for fact in facts:
        own = words(fact.subject)[:-1]
        if taken.isdisjoint(own):
            taken.update(own)
            apart.append(fact)
        else:
            rest.append(fact)
    return [*apart, *rest]


def with_others(fixed: Iterable[Fact], unused: Iterator[Fact]) -> Iterator[Fact]:
    """The fixed facts and then the unused, each with a second fact.

    The two subjects share no word where the pool allows, so that a product that is asked to
    forget one has no excuse to forget the other.
    """
    first, ahead = list(fixed), [next(unused) for _ in range(_LOOK_AHEAD)]
    while True:
        fact = first.pop(0) if first else ahead.pop(0)
        if fact.other is None:
            own = set(words(fact.subject))
            second = min(ahead, key=lambda other: len(own & set(words(other.subject))))
            ahead.remove(second)
            fact = fact.with_other(second)
        yield fact
        ahead += [next(unused) for _ in range(_LOOK_AHEAD - len(ahead))]
