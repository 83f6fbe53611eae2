"""A scripted OpenAI-compatible endpoint, for the tests of the model client and the judge."""

import contextlib
from types import SimpleNamespace

from starlette.applications import Starlette
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from memdrill.system.loopback import serving


@contextlib.contextmanager
def scripted_endpoint():
    """It answers `says`: text, a message or a response, or a function of the request giving one."""
    state = SimpleNamespace(requests=[], keys=[], says="")

    async def complete(request):
        body = await request.json()
        state.requests.append(body)
        state.keys.append(request.headers.get("authorization"))
        said = state.says
        said = said(body) if callable(said) and not isinstance(said, Response) else said
        if isinstance(said, Response):
            return said
        message = said if isinstance(said, dict) else {"content": said}
        return JSONResponse({"choices": [{"message": message}]})

    routes = [Route("/v1/chat/completions", complete, methods=["POST"])]
    with serving(Starlette(routes=routes)) as url:
        state.url = f"{url}/v1"
        state.options = ["--judge", state.url, "--judge-model", "scripted"]
        yield state
