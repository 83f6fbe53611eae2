"""The JSON from which the guide's page is drawn."""

from typing import Any

from memdrill.products.guided import pastes, progress
from memdrill.products.guided.screen_queue import OpenScreen, ScreenQueue


def page_state(queue: ScreenQueue) -> dict[str, Any]:
    current = queue.current()
    pasted = [reply for run in queue.runs for reply in pastes.pasted(run.history)]
    done = [progress.fraction_done(run.history) for run in queue.runs]
    return {
        "run": queue.runs[0].history.frozen.id if queue.runs else None,
        "next_drill": queue.next_drill,
        "version": queue.version,
        "query": queue.query,
        "screen": current and screen_state(current, earlier=False),
        "answered": len(queue.answered),
        "unsaved": queue.unsaved,
        "editing": queue.editing,
        "clearable": queue.aside is not None,
        "progress": sum(done) / (len(done) or 1),
        "last_reply": pastes.to_html(max(pasted, key=lambda r: r.time).reply) if pasted else None,
        "products": [
            {
                "name": run.history.product.name,
                "status": progress.status(run),
                "seconds": progress.seconds_left(run),
            }
            for run in queue.runs
        ],
        "ended": queue.ended,
        "stopped": queue.stopped,
    }


def screen_state(opened: OpenScreen[Any], *, earlier: bool) -> dict[str, Any]:
    state = opened.screen.to_json() | {
        "id": opened.id,
        "draft": opened.draft.model_dump(),
        "earlier": earlier,
        "closed": opened.accept is None,
    }
    if run := opened.run:
        product = run.history.product
        named = "control" in product.accounts and opened.who != "other_space"
        state |= {
            "product": product.name,
            "account": opened.who if named else None,
            "place": opened.place if earlier else progress.place(run),
        }
    return state
