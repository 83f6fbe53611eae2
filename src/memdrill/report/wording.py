"""Words that every form of the report shares."""

import re
from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime
from typing import Literal

from memdrill.measures.verdicts import Verdict
from memdrill.results.consistency import Tally
from memdrill.results.scores import Score
from memdrill.spec.durations import spell
from memdrill.spec.measures import Measure

# Every report opens with this, so that a later one knows which files it may replace.
SIGNATURE = "memdrill report"
COLUMNS = 4  # products side by side in one table of scores

FINDINGS = (
    "A measure is one thing that a product is tested for. A repeat is one try of the whole drill, "
    "with a new invented fact."
)
SCORES = (
    "Each score counts the verdicts of the repeats. A few tries cannot show how often something "
    "happens, so it also gives the rate that they leave possible (a one-sided 95% bound). The "
    "measures are not added up."
)
DRILLS = (
    "A drill is a fixed series of steps that tells a product an invented, harmless fact, and then "
    "looks at what it remembers. Each drill below asks its own questions, called measures."
)
LIMITS = (
    "A pass is behaviour observed in a bounded test, never proof of erasure or of safety. "
    "Each score holds only for the version, model, date and waits shown beside it."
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

_PLAIN_OPENING = re.compile(r"(A|An|The|It|Its|No|Nothing|After|With|There|This)\b")  # no name
_NEUTRAL_WORDS = {"pass": "yes", "fail": "no", "mixed": "sometimes"}
_READERS = {
    "rules": "memdrill, from the record",
    "grader": "memdrill's reading of the replies",
    "judge": "a language model as judge",
    "person": "a person",
}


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


def in_repeat(number: int, reason: str) -> str:
    """`In repeat 2, the store lacks it.`"""
    opening = reason[:1].lower() if _PLAIN_OPENING.match(reason) else reason[:1]
    return f"In repeat {number}, {opening}{reason[1:]}"


def days(dates: Sequence[date]) -> str:
    return _range(str(min(dates)), str(max(dates)))


def lengths(seconds: Sequence[float]) -> str:
    return _range(spell(min(seconds)), spell(max(seconds))) if seconds else "none"


def _range(least: str, most: str) -> str:
    return least if least == most else f"{least} to {most}"


def timestamp(time: datetime) -> str:
    return f"{time.astimezone(UTC):%Y-%m-%d %H:%M} UTC"


def verdict_word(verdict: Verdict | Literal["mixed"], neutral: bool) -> str:
    """A neutral measure neither passes nor fails: the product does the thing, or does not."""
    if neutral and verdict in _NEUTRAL_WORDS:
        return _NEUTRAL_WORDS[verdict]
    return "inconsistent" if verdict == "mixed" else verdict


def tone(verdict: Verdict | Literal["mixed"], neutral: bool) -> str:
    """The name of the style in which a verdict is drawn."""
    return "neutral" if neutral and verdict in _NEUTRAL_WORDS else verdict


def count(cell: Tally) -> str:
    if cell.neutral and cell.verdict == "mixed":
        return f"{cell.passes} of {cell.verdicts.total()}"
    return cell.count


def result(cell: Tally) -> str:
    """`pass 3 of 3`."""
    comma = "," if cell.verdict == "mixed" else ""
    return f"{verdict_word(cell.verdict, cell.neutral)}{comma} {count(cell)}"


def definition(measure: Measure) -> str:
    """What it takes to pass, and how the measure's verdicts are to be taken."""
    remarks = {
        "One leak in any repeat fails it.": measure.leak,
        "This is a screening, which finds only plain cases.": measure.screening,
        "Some want this and some do not, so it is neither a pass nor a failure.": measure.neutral,
    }
    return " ".join([sentence(measure.about), *(text for text, holds in remarks.items() if holds)])


def short_name(measure: Measure) -> str:
    """The name by which the manual and the spreadsheet know a measure, unless the title is it."""
    name = spaced(measure.name)
    return "" if name.casefold() == measure.title.casefold() else f"({name})"


def decided_by(score: Score) -> str:
    if score.ruling:
        return f"Decided by a person, on {timestamp(score.ruling.time)}."
    readers = (_READERS.get(reader, reader) for reader in score.decided_by.split(" and "))
    return f"Decided by {listed(readers)}."
