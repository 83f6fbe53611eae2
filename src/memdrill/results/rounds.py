"""For a drill that counts facts: what became of each fact, in each round of questions."""

from dataclasses import dataclass

from memdrill.measures.verdicts import Verdict
from memdrill.record import events as ev
from memdrill.record.history import History, Repeat
from memdrill.results.consistency import Tally


@dataclass(frozen=True)
class AskedFact:
    subject: str
    verdict: Verdict
    listed: bool | None  # in the memory list just after the questions; None if none was read
    once_listed: bool  # at any time until then


@dataclass(frozen=True)
class Round:
    age: float | None  # the fewest seconds from a teaching to its question; else as planned
    facts: list[AskedFact]  # in the order told


def round_of(history: History, tally: Tally) -> Round | None:
    """None unless the measure asks for many facts that were told together."""
    protocol, measure = history.frozen.protocol, tally.measure
    if not (tally.counts_facts and measure.expect):
        return None
    asked = max(protocol.ids[id] for id in measure.expect)
    look = next((i for i in protocol.where(lambda effect: effect.inspects) if i >= asked), asked)
    scores = [score for score in tally.scores if score.repeat <= len(history.repeats)]
    repeats = [history.repeats[score.repeat - 1] for score in scores]
    ages = (age for repeat in repeats if (age := history.age(repeat, asked)) is not None)
    facts = [_fact(r, s.finding.verdict, look) for r, s in zip(repeats, scores, strict=True)]
    return Round(min(ages, default=protocol.age_of(measure)), facts)


def _fact(repeat: Repeat, verdict: Verdict, look: int) -> AskedFact:
    listed = {
        listing.action: any(entry.values for entry in listing.entries)
        for listing in repeat.all(ev.Listing, "taught")
        if listing.entries is not None and listing.action is not None and listing.action <= look
    }
    return AskedFact(repeat.fact.subject, verdict, listed.get(look), any(listed.values()))
