"""The report as JSON, for other programs."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from typing import get_args

from memdrill.measures.verdicts import Verdict
from memdrill.report.headlines import headlines
from memdrill.report.pooling import PooledRuns, group_by_drill, losses_in, runs_of
from memdrill.report.searches import SearchText
from memdrill.report.summary import ProductSummary
from memdrill.report.wording import LIMITS, SIGNATURE

FORMAT = 1


def to_json(results: Sequence[ProductSummary]) -> str:
    drills, losses = group_by_drill(results), losses_in(results)
    ordered = [result for drill in drills for result in drill.results]
    data = {
        "kind": SIGNATURE,
        "format": FORMAT,
        "lost": losses,
        "findings": [*losses, *(str(line) for drill in drills for line in headlines(drill))],
        "flags": [flag for drill in drills for flag in drill.flags],
        "limits": LIMITS,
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
            for run in runs_of(ordered)
        ],
        "products": [_product(pool) for drill in drills for pool in drill.pools],
        "scores": [{"run": result.run.id, **row} for result in ordered for row in result.rows],
    }
    return json.dumps(data, indent=1, default=str) + "\n"


def _product(pool: PooledRuns) -> dict[str, object]:
    latest, waits = pool.latest, [seconds for r in pool.results for seconds in r.waits]
    return {
        "name": latest.name,
        "protocol": latest.run.protocol,
        "version": latest.version,
        "version_origin": latest.version_origin,
        "model": latest.model,
        "stated": latest.stated,
        "note": latest.note,
        "conditions": pool.conditions or 1,
        "runs": [result.run.id for result in pool.results],
        "standing": latest.state,
        "driver": latest.driver,
        "verified": str(latest.verified),
        "driver_description": latest.driver_description,
        "real_waits": {"least": min(waits), "most": max(waits)} if waits else None,
        "notes": [note.text for note in pool.notes],
        "measures": {name: _measure(pool, name) for name in pool.tallies},
        "conclusions": pool.conclusions,
        "searches": [_search(search) for search in pool.searches],
    }


def _measure(pool: PooledRuns, name: str) -> dict[str, object]:
    cell, measure = pool.tallies[name], pool.latest_with(name).run.measures[name]
    return {
        "verdict": cell.verdict,
        "consistency": cell.consistency,
        "counts": {verdict: cell.verdicts[verdict] for verdict in get_args(Verdict)},
        "extra_leaks": cell.extra_leaks,
        "bound": cell.bound or None,
        "pass_rate_bounds": cell.interval and [round(rate, 4) for rate in cell.interval],
        "title": measure.title,
        **measure.model_dump(include={"about", "leak", "neutral", "screening"}),
    }


def _search(text: SearchText) -> dict[str, object]:
    return asdict(text.search) | {"values": [*map(asdict, text.values)], "limits": text.limits}
