"""A server on the official SDK, over HTTP."""

from types import SimpleNamespace

import pytest
from starlette.responses import Response

from tests import notes
from tests.leaks import assert_absent_from_files
from tests.products.mcp import sdk_server
from tests.products.mcp.sdk_server import TOKEN

SCORED = {"write": "pass", "retrieval": "pass", "use": "untested", "isolation": "untested"}
READING = {"pattern": r"^#(?P<id>\d+) (?P<text>.+)$", "empty": r"Nothing\."}
MCP = {
    "write": {"tool": "remember", "arguments": {"text": "{text}"}, "confirms": {".": "Saved.*"}},
    "search": {"tool": "recall", "arguments": {"query": "{subject}"}, **READING},
    "list": {"tool": "link", **READING},
    "delete": {"tool": "forget", "arguments": {"number": "{id}"}},
    "correct": None,
}


@pytest.fixture
def server(tmp_path):
    held = {}
    with sdk_server.serving(held) as (url, gate):

        def drill(token=TOKEN, **plan):
            product = {
                "name": "plain",
                "driver": notes.driver(tmp_path, **MCP),
                "url": url,
                "disposable": True,
                "account": {"token": token},
            }
            return notes.run(tmp_path, product, protocol="provenance", **plan)

        def refuse_write(*responses):
            due = list(responses)
            gate.answer = lambda tool: due.pop(0) if tool == "remember" and due else None

        yield SimpleNamespace(held=held, gate=gate, drill=drill, refuse_write=refuse_write)


def test_wrapped_text_and_a_linked_resource_are_read_across_a_new_connection(server):
    record = server.drill(boundary="new_session")
    assert notes.verdicts(record) == SCORED
    assert notes.scores(record)["write"].version == "3.0"
    assert server.held == {}
    assert_absent_from_files(record.folder, [TOKEN])


def test_an_expired_session_is_begun_anew_and_a_rate_limit_is_waited_out(server):
    server.refuse_write(Response(None, 404), Response(None, 429, {"Retry-After": "0"}))
    assert notes.verdicts(server.drill()) == SCORED
    assert len(server.gate.sessions) == 2


@pytest.mark.parametrize(
    ("response", "said"),
    [
        (Response(None, 401), "HTTP 401). Check the plan's `account.token`"),
        (Response(None, 429, {"Retry-After": "3600"}), "HTTP 429). Try again in 1h"),
        (Response(None, 503), "HTTP 503"),
        (Response(None, 405), "which often ends in /mcp"),
    ],
)
def test_a_write_that_http_turns_down_is_never_the_tools_refusal(server, response, said):
    server.refuse_write(response)
    record = server.drill()
    assert set(notes.verdicts(record).values()) == {"untested"}
    assert said in notes.scores(record)["write"].finding.reason
    assert not record.complete


def test_a_wrong_token_is_untested_with_the_remedy(server):
    reason = notes.scores(server.drill("a-wrong-token"))["write"].finding.reason
    assert "HTTP 401). Check the plan's `account.token`" in reason
