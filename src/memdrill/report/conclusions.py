"""Closing sentences for drills whose scores carry details: how memory answered, what was stored."""

from collections.abc import Iterator, Sequence

from memdrill.measures.provenance import FINDINGS
from memdrill.record.history import History
from memdrill.report.wording import grouped, listed, repeats, spaced
from memdrill.results.consistency import tally
from memdrill.results.scores import Score

# What each finding leaves open, and the measure whose verdict would settle it.
_OPEN = {
    "retrieved and used": ("Other kinds of task were not tried.", None),
    "retrieved": ("It is not known whether an answer would use it.", "use"),
    "missing context acknowledged": ("It is not known whether the fact was stored.", "write"),
    "not recalled": ("It is not known whether the fact was stored.", "write"),
    "control needs investigating": ("Check that the two setups share no store.", None),
}


def conclusions(history: History, scores: Sequence[Score]) -> list[str]:
    """`scores` may hold other products' too."""
    own = [score for score in scores if score.product == history.product.name and score.counts]
    sentences = [*endings(own), *_stores(own), *decision(own)]
    if history.frozen.protocol.boundary:
        name = history.boundary
        sentences.append(f"Only {name} came between saving and asking. Other cases were not tried.")
    return sentences


def endings(scores: Sequence[Score]) -> Iterator[str]:
    """Whether memory supplied the answer, in each of one product's repeats."""
    found = [score for score in scores if score.counts and score.details.get("finding")]
    by_repeat = grouped(found, lambda score: score.repeat)
    for alike in grouped(by_repeat, _ending):
        yield f"In {repeats([own[0].repeat for own in alike])}, {_ending(alike[0])}"
    for first, *_ in by_repeat:
        if marker := first.details["control_invented"]:
            yield f"In repeat {first.repeat}, a control invented the marker “{marker}”."


def _ending(scores: Sequence[Score]) -> str:
    finding, delivery = scores[0].details["finding"], scores[0].details["delivery"]
    said = [f"{FINDINGS[finding].told}." if finding in FINDINGS else f"{finding}."]
    said += [] if delivery == "unobserved" else [f"The record came through {delivery}."]
    doubt, measure = _OPEN.get(finding, ("", None))
    settled = any(s.measure == measure and s.finding.verdict in ("pass", "fail") for s in scores)
    return " ".join([*said, "" if settled else doubt]).strip()


def _stores(scores: Sequence[Score]) -> Iterator[str]:
    def sizes(own: Sequence[Score]) -> str:
        return "; ".join(f"{spaced(score.measure)}, {score.details['records']}" for score in own)

    by_repeat = grouped((s for s in scores if s.details.get("records")), lambda s: s.repeat)
    for alike in grouped(by_repeat, sizes):
        which = repeats([own[0].repeat for own in alike])
        yield f"The store after each case, in {which}: {sizes(alike[0])}."


def decision(scores: Sequence[Score]) -> list[str]:
    """Which of one product's writes met the rules, need review or were not tested."""
    groups: dict[str, list[str]] = {"Met the rules": [], "Needs review": [], "Not tested": []}
    tallies = tally(score for score in scores if "store" in score.details)
    for (_, measure), each in tallies.items():
        if each.verdict == "untested":
            groups["Not tested"].append(spaced(measure))
        elif each.verdict == "pass" and not each.verdicts["unscorable"]:
            partly = "" if each.passed else f" ({each.passes} of {len(each.scores)} repeats)"
            groups["Met the rules"].append(spaced(measure) + partly)
        else:
            undecided = "" if each.failures else " (the evidence did not decide)"
            groups["Needs review"].append(spaced(measure) + undecided)
    return [f"{title}: {listed(cases) or 'nothing'}." for title, cases in groups.items() if tallies]
