"""The plain sentences in which a drill ends, for one product."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from memdrill.measures.provenance import FINDINGS
from memdrill.record.history import History
from memdrill.results.consistency import tally
from memdrill.results.scores import Score
from memdrill.spec.conditions import BOUNDARY_NAMES
from memdrill.text.words import counted


def conclusions(history: History, scores: Sequence[Score]) -> list[str]:
    """`scores` may hold other products' too. A drill with no details has none."""
    own = [score for score in scores if score.product == history.product.name and score.counts]
    sentences = [*_findings(own), *_stores(own), *decision(own)]
    if boundary := history.frozen.protocol.boundary:
        name = BOUNDARY_NAMES[boundary]
        sentences.append(f"The boundary was {name}; this says nothing of any other.")
    return sentences


def headline(scores: Sequence[Score]) -> str:
    """What one product's details come to, in a sentence or two. Empty if it has none."""
    own = [score for score in scores if score.counts]
    ends = _by_repeat(own)
    found = Counter(details["finding"] for details in ends.values() if details["finding"])
    total = counted(len(ends), "repeat")
    sentences = [f"In {n} of {total}, {FINDINGS[name].told}." for name, n in found.most_common()]
    stored = [score for score in own if "store" in score.details]
    failed = {s.measure: s.finding.reason for s in reversed(stored) if s.finding.verdict == "fail"}
    sentences += reversed(failed.values())
    if not failed and any(score.finding.verdict == "pass" for score in stored):
        sentences.append("Every write that could be judged left the store as the rules allow.")
    return " ".join(sentences)


def _by_repeat(scores: Sequence[Score]) -> dict[int, dict[str, str]]:
    return {score.repeat: dict(score.details) for score in scores if "finding" in score.details}


def _findings(scores: Sequence[Score]) -> Iterator[str]:
    ends = _by_repeat(scores)
    texts = {
        repeat: f": {end['finding']}. Delivery: {end['delivery']}. Unproven: {end['unproven']}."
        if end["finding"]
        else " reached no finding."
        for repeat, end in ends.items()
    }
    yield from (which.capitalize() + text for which, text in _alike(texts))
    for repeat, end in ends.items():
        if end["finding"] and (marker := end["control_invented"]):
            yield f"In repeat {repeat}, a control invented the marker “{marker}”."


def _alike(texts: Mapping[int, str]) -> Iterator[tuple[str, str]]:
    """Each text once, after the repeats that share it: "repeats 1 and 2"."""
    shared: dict[str, list[str]] = {}
    for repeat, text in texts.items():
        shared.setdefault(text, []).append(str(repeat))
    for text, repeats in shared.items():
        yield f"repeat{'s' if len(repeats) > 1 else ''} {_listed(repeats)}", text


def _stores(scores: Sequence[Score]) -> Iterator[str]:
    cases: dict[int, list[str]] = {}
    for score in scores:
        if records := score.details.get("records"):
            cases.setdefault(score.repeat, []).append(f"{_case(score.measure)}, {records}")
    for which, text in _alike({repeat: "; ".join(seen) for repeat, seen in cases.items()}):
        yield f"The store after each case, in {which}: {text}."


def decision(scores: Sequence[Score]) -> list[str]:
    """Which of one product's writes met the rules, need review or were not tested."""
    groups: dict[str, list[str]] = {"Met the rules": [], "Needs review": [], "Not tested": []}
    tallies = tally(score for score in scores if "store" in score.details)
    for (_, measure), cell in tallies.items():
        if cell.verdict == "untested":
            groups["Not tested"].append(_case(measure))
        elif cell.verdict == "pass" and not cell.verdicts["unscorable"]:
            partly = f" ({cell.count} repeats)" if cell.verdicts["untested"] else ""
            groups["Met the rules"].append(_case(measure) + partly)
        else:
            undecided = "" if cell.verdicts["fail"] else " (the evidence did not decide)"
            groups["Needs review"].append(_case(measure) + undecided)
    return [
        f"{title}: {_listed(cases) or 'nothing'}." for title, cases in groups.items() if tallies
    ]


def _case(measure: str) -> str:
    return measure.replace("_", " ")


def _listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
