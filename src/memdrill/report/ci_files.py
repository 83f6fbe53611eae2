"""The files that `--junit` and `--summary` ask for."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from memdrill.errors import InputError
from memdrill.record.files import writing
from memdrill.record.reading import RECORD_FILES
from memdrill.report import comparison_text as text
from memdrill.report.comparison import Compared
from memdrill.report.junit import to_junit
from memdrill.report.markdown import to_markdown
from memdrill.report.outcome import JunitCase, Outcome
from memdrill.report.summary import summarize
from memdrill.report.view import ReportView
from memdrill.results.consistency import Scored


@dataclass(frozen=True)
class Outputs:
    junit: Path | None = None
    summary: Path | None = None

    def __post_init__(self) -> None:
        """Refuse a bad path before the run starts."""
        for flag, path in (("--junit", self.junit), ("--summary", self.summary)):
            if path and (why := _unfit(path)):
                raise InputError(f"{flag}: cannot write {path}: {why}. Give another file.")
        if self.junit and self.summary and self.junit.resolve() == self.summary.resolve():
            raise InputError(f"--junit and --summary both name {self.junit}. Give two files.")
        if self.junit and _holds_other_than_xml(self.junit):
            raise InputError(f"--junit: {self.junit} exists and is not XML. Give another file.")

    def write(
        self, outcome: Outcome, runs: Sequence[Scored] = (), compared: Sequence[Compared] = ()
    ) -> None:
        if self.junit:
            _write(self.junit, "wb", to_junit([*_lost_cases(outcome), *outcome.cases]))
        if self.summary:
            lost = [(text.LOST, outcome.lost)] if outcome.lost else []
            blocks = [text.bulleted(section, "##") for section in [*lost, *outcome.sections]]
            blocks += map(text.markdown_of, compared)
            results = [result for run in runs for result in summarize(run.record, run.scores)]
            blocks += [to_markdown(ReportView(results))] if results else []
            _write(self.summary, "ab", "\n".join(["", *blocks]).encode(errors="replace"))


def _lost_cases(outcome: Outcome) -> list[JunitCase]:
    message = " ".join(outcome.lost)
    return [JunitCase("your own data", "kept", "error", message)] if message else []


def _unfit(path: Path) -> str | None:
    try:
        nearest = next(place for place in (path, *path.absolute().parents) if place.exists())
    except OSError as error:
        return error.strerror
    if path.is_dir():
        return "it is a folder"
    if nearest != path and not nearest.is_dir():
        return f"{nearest} is not a folder"
    if path.name in RECORD_FILES:
        return "a run's record has this name"
    return None if os.access(nearest, os.W_OK) else "permission denied"


def _holds_other_than_xml(path: Path) -> bool:
    if not (path.is_file() and os.access(path, os.R_OK)):
        return False
    with path.open("rb") as file:
        return file.read(64).lstrip(b"\xef\xbb\xbf \r\n\t")[:1] not in (b"", b"<")


def _write(path: Path, mode: str, content: bytes) -> None:
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open(mode) as file:
            file.write(content)
