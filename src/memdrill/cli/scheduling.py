"""Commands for runs that are repeated: comparing and scheduling."""

from pathlib import Path
from typing import Annotated

import typer

from memdrill.cli.gating import Junit, Summary, announce
from memdrill.cli.options import Command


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
    junit: Junit = None,
    summary: Summary = None,
) -> None:
    """Show what changed between two runs."""
    from memdrill.comparison.runs import Scored, compare_runs
    from memdrill.comparison.text import to_text
    from memdrill.gates.gate import comparison_gate
    from memdrill.gates.outcome import judge_comparison
    from memdrill.gates.outputs import Outputs
    from memdrill.record.reading import read_record
    from memdrill.scoring.scores import score_run

    gate, outputs = comparison_gate(fail_on), Outputs(junit, summary)
    records = read_record(old), read_record(new)
    compared = compare_runs(*(Scored(record, score_run(record)) for record in records))
    outcome = judge_comparison(compared, gate)
    print(to_text(compared))
    announce(outcome)
    outputs.write(outcome, compared=compared)
    raise typer.Exit(outcome.status)


COMMANDS: list[Command] = [compare]
