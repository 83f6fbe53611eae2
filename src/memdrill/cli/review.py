"""The `review` command."""

from typing import TYPE_CHECKING, Annotated

import typer

from memdrill.cli.judge_options import JudgeModel, JudgeUrl, make_judge
from memdrill.cli.options import RunFolder
from memdrill.errors import InputError
from memdrill.words import counted, printable

if TYPE_CHECKING:
    from memdrill.record.reading import Record


def review(
    folder: RunFolder,
    decided: Annotated[
        bool, typer.Option("--all", help="Show what is decided already too.")
    ] = False,
    scores: Annotated[
        bool, typer.Option("--scores", help="Rule on the verdicts themselves, not on replies.")
    ] = False,
    clear: Annotated[
        bool,
        typer.Option("--clear", help="Read the hidden replies and screenshots, to share them."),
    ] = False,
    product: Annotated[str | None, typer.Option(metavar="NAME", help="Only this product.")] = None,
    repeat: Annotated[int | None, typer.Option(metavar="N", help="Only this repeat.")] = None,
    measure: Annotated[str | None, typer.Option(metavar="NAME", help="Only this measure.")] = None,
    judge_url: JudgeUrl = None,
    judge_model: JudgeModel = None,
    judge_fails: Annotated[
        bool,
        typer.Option(
            "--judge-fails", help="Have the judge also read each fail that rests on rules alone."
        ),
    ] = False,
) -> None:
    """Rule on undecided replies, or on any score, or clear replies for sharing."""
    from memdrill.cli.review_prompts import ask_about_replies, ask_about_scores
    from memdrill.record.reading import read_record
    from memdrill.report.derived import REPORT_FILE, write_derived
    from memdrill.results.review import Review, Scope

    if clear and (scores or measure or judge_url or judge_model or judge_fails):
        raise InputError("--clear goes only with --all, --product and --repeat. Remove the others.")
    judge = None if clear else make_judge(judge_url, judge_model)
    if judge_fails and not judge:
        raise InputError("--judge-fails needs a judge. Add --judge URL and --judge-model NAME.")
    record = read_record(folder)
    under_review = Review(record, Scope(product, repeat, measure))
    if clear:
        _clear(record, product, repeat, again=decided)
        return
    try:
        if judge:
            under_review.consult(judge, fails=judge_fails)
        if not scores:
            ask_about_replies(under_review, decided=decided)
        shown = under_review.scores() if scores else under_review.without_replies(decided=decided)
        ask_about_scores(under_review, shown)
    except (KeyboardInterrupt, EOFError):
        print()
    write_derived(record)
    left = counted(sum(1 for _ in under_review.questions()), "question is", "questions are")
    print(f"\nStored {counted(under_review.stored, 'ruling')}; {left} undecided.")
    if not (decided or scores or under_review.stored):
        print("Add --all to rule on what is decided already, or --scores to rule on verdicts.")
    print(printable(f"Report: {folder / REPORT_FILE}"))


def _clear(record: "Record", product: str | None, repeat: int | None, *, again: bool) -> None:
    from memdrill.cli.review_prompts import ask_to_clear
    from memdrill.privacy.clearing import hidden_in
    from memdrill.record.clearances import Clearances
    from memdrill.report.derived import REPORT_FILE, write_derived

    histories = [history for name, history in record.histories.items() if product in (None, name)]
    hidden = [each for history in histories for each in hidden_in(history, record.folder, repeat)]
    try:
        ask_to_clear([each for each in hidden if again or not each.cleared], record.folder)
    except (KeyboardInterrupt, EOFError):
        print()
    write_derived(record)
    clearances = Clearances(record.folder)
    cleared = sum(each.content in clearances for each in hidden)
    summary = f"Cleared for sharing: {cleared} of {len(hidden)}. --clear --all can hide one again."
    print(f"\n{summary}" if hidden else "Nothing is hidden, so there is nothing to clear.")
    print(printable(f"Report: {record.folder / REPORT_FILE}"))
