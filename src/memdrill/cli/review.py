"""The `review` command."""

from typing import TYPE_CHECKING, Annotated

import typer

from memdrill.cli.judge_options import JudgeModel, JudgeUrl, make_judge
from memdrill.cli.options import RunFolder
from memdrill.errors import InputError
from memdrill.text.words import counted, printable

if TYPE_CHECKING:
    from memdrill.record.reading import Record
    from memdrill.results.review import Scope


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
    scope = Scope(product, repeat, measure)
    rechecks = [each for each in record.rechecks.values() if _in_scope(each, scope)]
    # A measure that only the rechecks have leaves the run itself out.
    records = rechecks if measure and rechecks else [record, *rechecks]
    reviews = [Review(each, scope) for each in records]
    if clear:
        _clear(records, product, repeat, again=decided)
        return
    try:
        for each in reviews:
            if judge:
                each.consult(judge, fails=judge_fails)
            if not scores:
                ask_about_replies(each, decided=decided)
            ask_about_scores(
                each, each.scores() if scores else each.without_replies(decided=decided)
            )
    except (KeyboardInterrupt, EOFError):
        print()
    write_derived(record)
    stored = sum(each.stored for each in reviews)
    left = counted(
        sum(1 for each in reviews for _ in each.questions()), "question is", "questions are"
    )
    print(f"\nStored {counted(stored, 'ruling')}; {left} undecided.")
    if not (decided or scores or stored):
        print("Add --all to rule on what is decided already, or --scores to rule on verdicts.")
    print(printable(f"Report: {folder / REPORT_FILE}"))


def _in_scope(recheck: "Record", scope: "Scope") -> bool:
    histories = [h for name, h in recheck.histories.items() if scope.product in (None, name)]
    has_repeat = any(len(history.repeats) >= (scope.repeat or 0) for history in histories)
    return has_repeat and scope.measure in (None, *recheck.measures)


def _clear(
    records: "list[Record]", product: str | None, repeat: int | None, *, again: bool
) -> None:
    from memdrill.cli.review_prompts import ask_to_clear
    from memdrill.record.clearances import Clearances
    from memdrill.record.clearing import hidden_in
    from memdrill.report.derived import REPORT_FILE, write_derived

    record, hidden = records[0], []
    for own in records:
        histories = [history for name, history in own.histories.items() if product in (None, name)]
        hidden.append(
            (own.folder, [x for h in histories for x in hidden_in(h, own.folder, repeat)])
        )
    try:
        for folder, found in hidden:
            ask_to_clear([each for each in found if again or not each.cleared], folder)
    except (KeyboardInterrupt, EOFError):
        print()
    write_derived(record)
    clearances = {folder: Clearances(folder) for folder, _ in hidden}
    states = [each.content in clearances[folder] for folder, found in hidden for each in found]
    summary = (
        f"Cleared for sharing: {sum(states)} of {len(states)}. --clear --all can hide one again."
    )
    print(f"\n{summary}" if states else "Nothing is hidden, so there is nothing to clear.")
    print(printable(f"Report: {record.folder / REPORT_FILE}"))
