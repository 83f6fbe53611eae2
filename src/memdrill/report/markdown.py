"""The report as Markdown, for a CI page, an issue or an article."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence

from memdrill.report import wording
from memdrill.report.glossary import terms
from memdrill.report.headlines import drill_title, headlines, scope, title_of
from memdrill.report.pooling import DrillSummary, PooledRuns, group_by_drill, losses_in, runs_of
from memdrill.report.summary import ProductSummary
from memdrill.spec.measures import Measure
from memdrill.text.words import printable

_SYNTAX = re.compile(
    r"""[\\`*\[\]{}|~\#$@]
    | (?<![^\W_])_ | _(?![^\W_])    # within a word it is no emphasis
    | :(?=[^\s\d]) | :(?=\d+:) | (?<=www)\.    # bare links and emoji
    | ^[-+=]    # what would open a list
    """,
    re.VERBOSE | re.IGNORECASE,
)
_REASONS = 5  # more repeats than this, with reasons that are alike, share a line
_EMPHASIS = {"pass": "", "neutral": "", "fail": "**", "mixed": "**"}


def escape(text: str) -> str:
    """The text on one line, reading as itself in a paragraph, heading, list item or table cell."""
    line = html.escape(" ".join(printable(text).split()), quote=False)
    return re.sub(r"^(\d+)([.)])(?= |$)", r"\1\\\2", _SYNTAX.sub(r"\\\g<0>", line))


def to_markdown(
    results: Sequence[ProductSummary], title: str | None = None, *, quotes: bool = False
) -> str:
    """With `quotes`, every failure quotes its reply, and not only a failed screening."""
    drills = group_by_drill(results)
    blocks = [f"<!-- {wording.SIGNATURE} -->"]
    blocks += [f"> **{escape(line)}**" for line in losses_in(results)]
    blocks += [f"# {escape(title or title_of(*drills))}", f"{scope(*drills)}."]
    if len(drills) == 1:
        blocks += _drill(drills[0], "##", quotes)
    else:
        blocks += [wording.DRILLS, "## Contents", "\n".join(_contents(drills))]
        for drill in drills:
            blocks += [f"## {escape(drill_title(drill))}", f"{scope(drill)}."]
            blocks += _drill(drill, "###", quotes)
    rows = (
        [escape(run.id), escape(run.protocol), wording.timestamp(run.created), escape(run.hash)]
        for drill in drills
        for run in runs_of(drill.results)
    )
    head = ["Run", "Drill", "Began", "SHA-256 of what was fixed beforehand"]
    return "\n\n".join([*blocks, "## Record", wording.METHOD, _table(head, rows)]) + "\n"


def _contents(drills: Sequence[DrillSummary]) -> Iterator[str]:
    for drill in drills:
        yield f"- {escape(drill_title(drill))}"
        for line in headlines(drill, caveats=False):
            yield f"  - **{escape(line.subject)}** {escape(line.brief)}"


def _findings(drill: DrillSummary, quotes: bool) -> Iterator[str]:
    for line in headlines(drill):
        yield f"- **{escape(line.subject)}** {escape(line.rest)}"
        for detail in line.details:
            yield f"  - {escape(str(detail))}"
            if detail.quote and (quotes or drill.measures[detail.measure].screening):
                yield f"    > {escape(str(detail.quote))}"


def _drill(drill: DrillSummary, heading: str, quotes: bool) -> Iterator[str]:
    yield escape(drill.about)
    yield f"{heading} Findings"
    yield wording.FINDINGS
    yield "\n".join(_findings(drill, quotes))
    if drill.flags:
        yield "\n>\n".join(f"> {escape(flag)}" for flag in drill.flags)
    yield f"{heading} Scores"
    yield wording.SCORES
    for pools in drill.tables:
        rows = (
            [_title(measure), escape(wording.definition(measure)), *(_cell(p, name) for p in pools)]
            for name, measure in drill.measures.items()
        )
        yield _table(["Measure", "What it takes to pass", *map(_column, pools)], rows)
    yield from map(escape, [*drill.general_notes, wording.LIMITS])
    yield _bullets(f"**{term}**: {meaning}" for term, meaning in terms(drill).items())
    for pool in drill.pools:
        yield f"{heading} {escape(drill.name_of(pool))}"
        yield from filter(None, _product(drill, pool, f"{heading}#"))


def _title(measure: Measure) -> str:
    return f"**{escape(measure.title)}** {escape(wording.short_name(measure))}".strip()


def _column(pool: PooledRuns) -> str:
    when = pool.dates + (f", waits of {pool.waits}" if pool.waits else "")
    return f"{escape(pool.latest.name)} ({escape('; '.join([pool.identity, when, *pool.labels]))})"


def _cell(pool: PooledRuns, measure: str) -> str:
    cell = pool.tallies.get(measure)
    if cell is None:
        return "*not in this protocol*"
    mark = _EMPHASIS.get(wording.tone(cell.verdict, cell.neutral), "*")
    verdict = f"{mark}{wording.verdict_word(cell.verdict, cell.neutral)}{mark}"
    return f"{verdict}, {wording.count(cell)}. {escape(' '.join(pool.remarks(measure)))}"


def _product(drill: DrillSummary, pool: PooledRuns, heading: str) -> Iterator[str]:
    particulars = (f"{label}: {text}" for label, text in pool.particulars.items())
    yield _bullets(map(escape, [*particulars, *pool.own_notes]))
    for name, measure in drill.measures.items():
        said = pool.undecided(name, _REASONS)
        if failure := pool.failures.get(name):
            context = (f"{term}: {text}" for term, text in failure.context.items())
            said = [failure.reason, *context, f"{failure.narrows} {failure.decided_by}", *said]
        # The table has the reason of a score that no repeat decided, if there is just one.
        if len(said) > 1 or (said and pool.tallies[name].decided):
            yield f"{_title(measure)}: {wording.result(pool.tallies[name])}."
            yield _bullets(map(escape, said))
    yield escape(" ".join(pool.conclusions))
    for search in pool.searches:
        yield f"{heading} {wording.SEARCH_TITLE}"
        yield from (escape(search.summary), _bullets(map(escape, search.lines)), search.limits)


def _bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def _table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [head, ["---"] * len(head), *rows])
