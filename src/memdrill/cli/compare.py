"""The `compare` command."""

from pathlib import Path
from typing import Annotated

import typer

from memdrill.cli.options import JunitFile, SummaryFile


def compare(
    old: Annotated[Path, typer.Argument(metavar="OLD", help="The earlier run's folder.")],
    new: Annotated[Path, typer.Argument(metavar="NEW", help="The later run's folder.")],
    fail_on: Annotated[
        list[str] | None,
        typer.Option(
            metavar="A,B",
            help="Exit 1 on a `regression`, a change too `mixed` to call, a measure that is "
            "`no-longer-tested`, or `any` of these.",
        ),
    ] = None,
    junit: JunitFile = None,
    summary: SummaryFile = None,
) -> None:
    """Show what changed between two runs."""
    from memdrill.api.scoring import score
    from memdrill.report.ci_files import Outputs
    from memdrill.report.comparison import compare_runs
    from memdrill.report.comparison_text import indented, to_text
    from memdrill.report.outcome import judge_comparison
    from memdrill.results.gates import comparison_gate

    gate, outputs = comparison_gate(fail_on), Outputs(junit, summary)
    compared = compare_runs(score(old), score(new))
    outcome = judge_comparison(compared, gate)
    outputs.write(outcome, compared=[compared])
    print(to_text(compared), *map(indented, outcome.sections), sep="\n\n")
    raise typer.Exit(outcome.status)
