"""Finding closed shadow roots, which a page's own scripts cannot see into and a screenshot can."""

import contextlib

from playwright.async_api import CDPSession, Error

from memdrill.products.web.view import View
from memdrill.spec.driver import origin

_REGISTER = """function () {
  const root = this.getRootNode();
  if (root.host) (window.memdrillClosedRoots ??= new WeakMap()).set(root.host, root);
}"""


async def open_closed_roots(view: View) -> None:
    """Make closed shadow roots known to the helpers in `scripts/dom.js`."""
    await _register(await view.devtools())
    for frame in view.frames[1:]:
        if origin(frame.url) != origin(view.page.url):
            with contextlib.suppress(Error):  # only a frame in a process of its own has a session
                session = await view.page.context.new_cdp_session(frame)
                await _register(session)
                await session.detach()


async def _register(session: CDPSession) -> None:
    snapshot = await session.send("DOMSnapshot.captureSnapshot", {"computedStyles": []})
    for document in snapshot["documents"]:
        nodes = document["nodes"]
        kinds = nodes.get("shadowRootType", {"index": [], "value": []})
        closed = [
            index
            for index, kind in zip(kinds["index"], kinds["value"], strict=True)
            if snapshot["strings"][kind] == "closed"
        ]
        # A root's nodes share its host as their parent, so one child of each parent finds all.
        for index in {nodes["parentIndex"][index]: index for index in closed}.values():
            with contextlib.suppress(Error):  # it has left the page
                node = {"backendNodeId": nodes["backendNodeId"][index]}
                handle = (await session.send("DOM.resolveNode", node))["object"]["objectId"]
                call = {"objectId": handle, "functionDeclaration": _REGISTER}
                await session.send("Runtime.callFunctionOn", call)
