"""The report as JSON, for other programs."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from typing import get_args

from memdrill.measures.verdicts import Verdict
from memdrill.report import wording
from memdrill.report.cells import Cell
from memdrill.report.findings import measure_lines, outcome
from memdrill.report.searches import SearchText
from memdrill.report.summary import ProductSummary
from memdrill.report.view import DrillView, ReportView
from memdrill.results.consistency import Tally
from memdrill.results.trends import pool

FORMAT = 1


def to_json(view: ReportView) -> str:
    products = [(drill, product) for drill in view.drills for product in drill.products.values()]
    findings = (" ".join([p.name, outcome(p), *map(str, measure_lines(p))]) for _, p in products)
    data = {
        "kind": wording.SIGNATURE,
        "format": FORMAT,
        "date": view.today,
        "lost": view.losses,
        "findings": [*view.losses, *map(str, view.changes), *findings],
        "flags": view.flags,
        "limits": wording.LIMITS,
        "runs": [
            {
                "id": run.id,
                "created": run.created.isoformat(),
                "protocol": run.protocol,
                "about": run.about,
                "hash": run.hash,
                "together": run.together,
                "planned_waits": run.intervals,
                "acceptance_rules": run.rules,
            }
            for run in view.runs
        ],
        "table": [_cell(cell) for _, product in products for cell in product.cells.values()],
        "products": [_pooled(drill, runs) for drill, product in products for runs in product.pools],
        "scores": [{"run": result.run.id, **row} for result in view.results for row in result.rows],
    }
    return json.dumps(data, indent=1, default=str) + "\n"


def _cell(cell: Cell) -> dict[str, object]:
    return {
        "product": cell.result.name,
        "protocol": cell.result.run.protocol,
        "gap": cell.result.gap,
        "measure": cell.name,
        "run": cell.result.run.id,
        "date": cell.date,
        "marks": cell.marks,
        "change": cell.change or None,
        **_counts(cell.tally),
    }


def _pooled(drill: DrillView, runs: Sequence[ProductSummary]) -> dict[str, object]:
    latest, setup, waits = runs[-1], runs[-1].setup, [s for run in runs for s in run.waits]
    stated = {"version": setup.version_stated, "model": setup.model_stated}
    tallies = (tally for run in runs for tally in run.tallies.values())
    pooled = map(pool, wording.grouped(tallies, lambda tally: tally.measure.name))
    return {
        "name": latest.name,
        "protocol": latest.run.protocol,
        "version": setup.version,
        "version_origin": latest.version_origin,
        "model": setup.model,
        "stated": [part for part in stated if stated[part]],
        "note": setup.note,
        "conditions": drill.conditions_of(latest.run),
        "runs": [result.run.id for result in runs],
        "standing": latest.state,
        "driver": latest.driver,
        "verified": str(latest.verified),
        "driver_description": latest.driver_description,
        "real_waits": {"least": min(waits), "most": max(waits)} if waits else None,
        "notes": list(dict.fromkeys(note.text for run in runs for note in run.notes)),
        "measures": {tally.measure.name: _counts(tally) for tally in pooled},
        "conclusions": latest.conclusions,
        "searches": [_search(search) for run in runs for search in run.searches],
    }


def _counts(tally: Tally) -> dict[str, object]:
    return {
        "verdict": tally.verdict,
        "conclusive": tally.conclusive,
        "consistency": tally.consistency,
        "counts_facts": tally.counts_facts,
        "counts": {verdict: tally.verdicts[verdict] for verdict in get_args(Verdict)},
        "extra_leaks": tally.extra_leaks,
        "age": tally.age,
        "bound": wording.bound(tally) or None,
        "pass_rate_bounds": tally.interval and [round(rate, 4) for rate in tally.interval],
        "title": tally.measure.title,
        **tally.measure.model_dump(include={"about", "leak", "neutral", "screening"}),
    }


def _search(text: SearchText) -> dict[str, object]:
    return asdict(text.search) | {"values": [*map(asdict, text.values)], "limits": text.limits}
