"""Parsing `--fail-on`."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from memdrill.errors import InputError
from memdrill.spec.model import suggestion

_UNDECIDED = ("untested", "unscorable")
# Each word, and the kinds of change that trip it.
_CHANGES = {
    "regression": ("regression",),
    "mixed": ("too mixed to call", "too few repeats to call"),
    "no-longer-tested": ("no longer tested",),
}


@dataclass(frozen=True)
class Gate:
    verdicts: frozenset[tuple[str, str]] = frozenset()  # (measure, verdict)
    changes: frozenset[str] = frozenset()

    def watches(self, measure: str) -> bool:
        return any(measure == watched for watched, _ in self.verdicts)


def run_gate(given: Sequence[str] | None, measures: Collection[str]) -> Gate:
    return _parse(given, _verdict_words(measures))


def comparison_gate(given: Sequence[str] | None) -> Gate:
    known = _change_words()
    everything = Gate(changes=frozenset().union(*_CHANGES.values()))
    return _parse(given, {**known, "untested": known["no-longer-tested"], "any": everything})


def schedule_gate(given: Sequence[str] | None, measures: Collection[str]) -> Gate:
    return _parse(given, {**_verdict_words(measures), **_change_words()})


def _change_words() -> dict[str, Gate]:
    return {word: Gate(changes=frozenset(kinds)) for word, kinds in _CHANGES.items()}


def _verdict_words(measures: Collection[str]) -> dict[str, Gate]:
    def on(verdict: str, chosen: Iterable[str]) -> Gate:
        return Gate(frozenset((measure, verdict) for measure in chosen))

    return {
        "any": on("fail", measures),
        **{verdict: on(verdict, measures) for verdict in ("fail", *_UNDECIDED)},
        **{measure: on("fail", [measure]) for measure in measures},
        **{f"{verdict}:{m}": on(verdict, [m]) for verdict in _UNDECIDED for m in measures},
    }


def _parse(given: Sequence[str] | None, known: dict[str, Gate]) -> Gate:
    words = [word.strip() for each in given or () for word in each.split(",")]
    for word in words:
        if word not in known:  # an empty one too: an unset variable must not switch a gate off
            choices = [choice for choice in known if (":" in choice) == (":" in word)] or known
            what = f"`{word}` is not known here" if word else "a name is missing"
            raise InputError(f"--fail-on: {what}. {suggestion(word, choices)}")
    return Gate(
        frozenset().union(*(known[word].verdicts for word in words)),
        frozenset().union(*(known[word].changes for word in words)),
    )
