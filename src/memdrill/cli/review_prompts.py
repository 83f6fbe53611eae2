"""Asking a person for rulings and clearances, in a terminal or through a pipe.

Each ruling is stored as it is given. `quit` and the end of input raise EOFError.
"""

import json
import sys
import textwrap
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import get_args

from memdrill.graders.grades import Grade
from memdrill.graders.questions import ANSWERS, ASKS, Question, read_answer
from memdrill.graders.rulings import rule
from memdrill.measures.verdicts import Verdict
from memdrill.record import events as ev
from memdrill.record.clearances import Clearances
from memdrill.record.clearing import Hidden
from memdrill.results.review import Review
from memdrill.results.scores import Score
from memdrill.text.words import printable

_PROMPT = "Your ruling (its first letters will do; Enter skips; q quits): "
_CLEAR = "May it be shared whole? (y or n; Enter skips; q quits): "


def ask_about_replies(review: Review, *, decided: bool) -> None:
    for question, grade in review.questions(decided=decided):
        print(printable(_shown_reply(question, grade, review.follow_ups(question))))
        if answer := _answer(question):
            review.store(rule(question, grade.graded or grade, answer))


def ask_about_scores(review: Review, scores: Iterable[Score]) -> None:
    for score in scores:
        print(printable(_shown_score(score, review.reason_now(score))))
        if verdict := _verdict():
            why = _read_line("Why? The report will show it: ") or ""
            review.overrule(score, verdict, why)


def ask_to_clear(hidden: Sequence[Hidden], folder: Path) -> None:
    clearances = Clearances(folder)
    for number, each in enumerate(hidden, 1):
        state = " (cleared)" if each.cleared else ""
        print(printable(f"\n{number} of {len(hidden)}{state}: {each.title}"))
        if isinstance(each.content, str):
            print(_quoted(each.content))
        else:
            print(printable(f"  Open it and look: {folder / (each.event.screenshot or '')}"))
        while (typed := _read_ruling(_CLEAR)) not in ("", "y", "yes", "n", "no"):
            print("Choose from: y, n.")
        if typed:
            clearances.store(each.content, cleared=typed.startswith("y"))


def _shown_reply(question: Question, grade: Grade, follow_ups: Sequence[ev.FollowUp]) -> str:
    case = question.case
    product, repeat, _ = case.turn or ("", 0, 0)
    earlier = f" (earlier: {', '.join(case.stale)})" if case.stale else ""
    answers = (f"  {answer:13} {means}" for answer, means in ANSWERS[question.aspect].items())
    lines = [
        f"\n{product}, repeat {repeat}",
        f"Fact:   {case.subject}: {case.current}{earlier}",
        f"Prompt: {case.question}",
        _quoted(case.reply),
        *map(_shown_event, follow_ups),
        f"Now:    {grade.answer}, by the {grade.by}. {grade.reason}",
        ASKS[question.aspect],
    ]
    return "\n".join([*lines, *answers])


def _shown_score(score: Score, reason: str) -> str:
    lines = [
        f"\n{score.product}, repeat {score.repeat}: {score.measure}",
        *(_shown_event(citation.event) for citation in score.finding.citations),
        f"Now:    {reason}",
        f"What is the verdict? {', '.join(get_args(Verdict))}",
    ]
    return "\n".join(lines)


def _shown_event(event: ev.Event) -> str:
    if isinstance(event, ev.Turn | ev.FollowUp):
        label = "Prompt:" if isinstance(event, ev.Turn) else "Then:"
        return f"{label:7} {event.prompt}\n{_quoted(event.reply)}"
    seen = event.model_dump(mode="json", exclude=set(ev.Event.model_fields), exclude_defaults=True)
    lines = (f"{name}: {json.dumps(value, ensure_ascii=False)}" for name, value in seen.items())
    return f"{type(event).__name__}:\n" + _quoted("\n".join(lines))


def _quoted(text: str) -> str:
    # The bar keeps a product's words from passing themselves off as this program's.
    return textwrap.indent(printable(text) or "(empty)", "  | ", lambda _: True)


def _answer(question: Question) -> str | None:
    while typed := _read_ruling():
        if answer := read_answer(question.aspect, typed):
            return answer
        print(f"Choose from: {', '.join(ANSWERS[question.aspect])}.")
    return None


def _verdict() -> Verdict | None:
    verdicts: tuple[Verdict, ...] = get_args(Verdict)
    while typed := _read_ruling():
        fitting = [verdict for verdict in verdicts if verdict.startswith(typed)]
        if len(fitting) == 1:
            return fitting[0]
        print(f"Choose from: {', '.join(verdicts)}.")
        if not sys.stdin.isatty():  # a script that repeats one answer would never get past it
            break
    return None


def _read_ruling(prompt: str = _PROMPT) -> str:
    line = _read_line(prompt)
    if line is None or line.lower() in ("q", "quit"):
        raise EOFError
    return "" if line.lower() == "skip" else line.lower()


def _read_line(prompt: str) -> str | None:
    """None at the end of input."""
    print(prompt, end="", flush=True)
    line = sys.stdin.buffer.readline() if sys.stdin else b""
    typed = printable(line.decode("utf-8-sig", "replace").strip())
    if not (line and sys.stdin.isatty()):
        print(typed)
    return typed if line else None
