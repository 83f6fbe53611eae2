"""Words that every form of the report shares."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from datetime import UTC, date, datetime
from typing import TypeVar

from memdrill.results.consistency import Tally
from memdrill.results.scores import Score
from memdrill.results.statistics import lower_bound, percent, upper_bound
from memdrill.spec.durations import DAY, spell
from memdrill.spec.measures import Measure
from memdrill.text.words import counted, printable

T = TypeVar("T")

# Every report opens with this, so that a later one knows which files it may replace.
SIGNATURE = "memdrill report"

ABOUT = (
    "A drill tells a product an invented, harmless fact, and then checks what it remembers. Each "
    "check is a measure. Each try, with a new fact, is a repeat."
)
LIMITS = (
    "A pass is behaviour observed in a bounded test, never proof of erasure or of safety. "
    "Each score holds only for its version, model, date and waits. There is no overall score."
)
METHOD = (
    "Made with memdrill, a tool that tests what chat products remember. The facts are invented. "
    "Prompts, facts, waits and expectations were fixed before any product was opened."
)
SEARCH_TITLE = "What the provider's data export holds"
HIDDEN = (
    "[…] stands for words that are not the drill's, and may be the account owner's. The owner can "
    "read them in private.html, in the run's folder, and show them with "
    "`memdrill review RUN --clear`."
)
PRIVATE = (
    "Do not share this page. Its replies and screenshots are whole, and may show the account "
    "owner's other memories. Share report.html, which is beside it."
)

_NEUTRAL_WORDS = {"pass": "yes", "fail": "no", "mixed": "sometimes"}
_QUOTED = re.compile("“[^”]*”")
_READERS = {
    "rules": "memdrill, from the record",
    "grader": "memdrill's reading of the replies",
    "judge": "a language model as judge",
    "person": "a person",
}


def grouped(items: Iterable[T], key: Callable[[T], Hashable]) -> list[list[T]]:
    """The items that share a key, in order of first appearance."""
    groups: dict[Hashable, list[T]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return list(groups.values())


def xml_safe(text: str) -> str:
    """The text without the characters that XML cannot hold, even when escaped."""
    return re.sub("[\ufffe\uffff]", "\ufffd", printable(text))


def spaced(name: str) -> str:
    return name.replace("_", " ")


def sentence(text: str) -> str:
    """The text with a capital and a full stop. Empty text stays empty."""
    stop = "" if not text or text.rstrip("”\"')").endswith((".", "?", "!", "…")) else "."
    return f"{text[:1].upper()}{text[1:]}{stop}"


def listed(items: Iterable[str], most: int | None = None) -> str:
    """`a, b and c`, each once."""
    names = list(dict.fromkeys(items))
    if most and len(names) > most:
        names[most - 1 :] = [f"{len(names) - most + 1} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def repeats(numbers: Sequence[int]) -> str:
    """`repeat 2`, or `repeats 1 to 3 and 7`."""
    spans: list[list[int]] = []
    for number in sorted(numbers):
        if spans and spans[-1][-1] == number - 1:
            spans[-1].append(number)
        else:
            spans.append([number])
    parts = [[f"{span[0]} to {span[-1]}"] if len(span) > 2 else map(str, span) for span in spans]
    return f"repeat{'s' if len(numbers) > 1 else ''} {listed(p for part in parts for p in part)}"


def days(dates: Sequence[date]) -> str:
    return _range(str(min(dates)), str(max(dates)))


def lengths(seconds: Sequence[float]) -> str:
    return _range(spell(min(seconds)), spell(max(seconds))) if seconds else "none"


def _range(least: str, most: str) -> str:
    return least if least == most else f"{least} to {most}"


def timestamp(time: datetime) -> str:
    return f"{time.astimezone(UTC):%Y-%m-%d %H:%M} UTC"


def day(when: date, today: date, month: str = "%B") -> str:
    """`24 December`, with the year if it is not this one."""
    return f"{when.day} {when:{month}}" + (f" {when.year}" if when.year != today.year else "")


def duration(seconds: float) -> str:
    return counted(round(seconds / DAY), "day") if seconds >= DAY else spell(seconds)


def verdict_of(tally: Tally) -> str:
    """The verdict as it is shown: a few passes among undecided repeats are no pass."""
    return "inconclusive" if tally.decided and not tally.conclusive else tally.verdict


def verdict_word(verdict: str, neutral: bool) -> str:
    """A neutral measure neither passes nor fails: the product does the thing, or does not."""
    if neutral and verdict in _NEUTRAL_WORDS:
        return _NEUTRAL_WORDS[verdict]
    return "inconsistent" if verdict == "mixed" else verdict


def tone(verdict: str, neutral: bool) -> str:
    """The name of the style in which a verdict is drawn."""
    return "neutral" if neutral and verdict in _NEUTRAL_WORDS else verdict


def result(tally: Tally, age: str = "") -> str:
    """`pass 2 of 3, 1 undecided`, or for a count of facts, `kept 19 of 25` and then its `age`."""
    if tally.counts_facts and tally.decided:
        said = f"kept {tally.passes} of {len(tally.scores)} {age}".strip()
    else:
        said = _verdict_and_count(tally)
    return ", ".join(filter(None, [said, remainder(tally)]))


def remainder(tally: Tally) -> str:
    """`1 undecided`, lest the rest of a count be read as the opposite verdict."""
    return f"{tally.undecided} undecided" if tally.decided and tally.undecided else ""


def _verdict_and_count(tally: Tally) -> str:
    verdict, neutral = verdict_of(tally), tally.measure.neutral
    hits = tally.passes or tally.verdicts[tally.worst.finding.verdict]
    hits = tally.failures if verdict == "fail" else hits
    word, count = verdict_word(verdict, neutral), f"{hits} of {len(tally.scores)}"
    if verdict in ("mixed", "inconclusive"):
        return f"{word}, {count}{'' if neutral else ' pass'}"
    return f"{word} {count}{' with the extra repeat' if tally.extra_leaks else ''}"


def age(tally: Tally) -> str:
    """How long after the deletion a recheck asked. Empty for any other score."""
    if tally.age is None:
        return ""
    return f"{'back' if tally.failures else 'still gone'} after {duration(tally.age)}"


def bound(tally: Tally) -> str:
    """The decided repeats, and the true rate that they allow. Empty if there are none."""
    if not tally.decided:
        return ""
    if tally.counts_facts:
        low, high = map(percent, tally.interval or ())
        return f"expect it to keep {low} to {high} of such facts"
    if tally.measure.neutral:
        seen, noun, verb = tally.passes, ("case", "cases"), "happen"
    elif tally.measure.leak:
        seen, noun, verb = tally.failures, ("leak", "leaks"), "leak"
    elif tally.passes and tally.failures:
        seen, noun, verb = tally.passes, ("pass", "passes"), "pass"
    else:
        seen, noun, verb = tally.failures, ("failure", "failures"), "fail"
    low, high = (percent(limit(seen, tally.decided)) for limit in (lower_bound, upper_bound))
    tries = counted(tally.decided, "try", "tries")
    if not seen:
        return f"no {noun[0]} in {tries}; it could still {verb} in up to {high} of tries"
    share = f"at least {low}" if seen == tally.decided else f"{low} to {high}"
    return f"{counted(seen, *noun)} in {tries}; expect it to {verb} in {share} of tries"


def shared_bound(tallies: Iterable[Tally]) -> str:
    """One sentence for a whole table on what its passes do not rule out. Empty if it has none."""
    clean = (t for t in tallies if t.conclusive and not (t.failures or t.measure.neutral))
    sizes = sorted({tally.passes for tally in clean})
    if not sizes:
        return ""
    fewest, most = sizes[0], sizes[-1]
    longer = f"; with {most} of {most}, in up to {percent(upper_bound(0, most))}"
    return (
        f"A product that passes {fewest} of {fewest} could still fail in up to "
        f"{percent(upper_bound(0, fewest))} of tries{longer if most > fewest else ''} (95% bound)."
    )


def certainty(tally: Tally) -> str:
    """Whether a score is consistent, its bound, and how many repeats were undecided."""
    if not tally.decided:
        return ""
    lead = "" if tally.verdict == "mixed" or tally.counts_facts else f"{tally.consistency}: "
    said = [age(tally), f"{lead}{bound(tally)} (95% bound)"]
    said += ["one leak counts as a failure"] if tally.leaked and tally.passes else []
    said += [
        f"{counted(number, 'other repeat was', 'other repeats were')} {verdict}"
        for verdict, number in tally.verdicts.items()
        if verdict not in ("pass", "fail")
    ]
    return " ".join(map(sentence, filter(None, said)))


def undecided(tally: Tally) -> Iterator[str]:
    """Why repeats got no pass or fail. Reasons that differ only in a quotation share a line."""
    scores = (score for score in tally.scores if score.finding.verdict not in ("pass", "fail"))
    for alike in grouped(scores, lambda s: (s.finding.verdict, _QUOTED.sub("", s.finding.reason))):
        which = repeats([score.repeat for score in alike])
        lead = f"{alike[0].finding.verdict.capitalize()} in {which}. "
        yield ("" if len(alike) == len(tally.scores) else lead) + reason_of(alike)


def reason_of(scores: Sequence[Score]) -> str:
    """The reason that these scores share, or else the first one's, with its repeat."""
    reason = scores[0].finding.reason
    same = all(score.finding.reason == reason for score in scores)
    return reason if same else f"Repeat {scores[0].repeat}: {reason}"


def definition(measure: Measure) -> str:
    """What it takes to pass, and how the measure's verdicts are to be taken."""
    remarks = {
        "One leak in any repeat fails it.": measure.leak,
        "This is a screening, which finds only plain cases.": measure.screening,
        "Some want this and some do not, so it is neither a pass nor a failure.": measure.neutral,
    }
    return " ".join([sentence(measure.about), *(text for text, holds in remarks.items() if holds)])


def decided_by(score: Score) -> str:
    if score.ruling:
        return f"Decided by a person, on {timestamp(score.ruling.time)}."
    readers = (_READERS.get(reader, reader) for reader in score.decided_by.split(" and "))
    return f"Decided by {listed(readers)}."
