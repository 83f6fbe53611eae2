"""Forwarding, the control channel, and what a watch finds."""

import gzip
import json
import socket
import stat
import threading
from types import SimpleNamespace

import anyio
import httpx
import pytest
from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse

from memdrill.errors import InputError
from memdrill.models.proxy import proxying
from memdrill.models.proxy_client import WATCHES, secret_file
from memdrill.models.shapes import reply_in
from memdrill.models.upstream import Upstream
from memdrill.models.watch import Watch, conclude, read_request
from memdrill.system.loopback import serving
from memdrill.system.state import state_folder

PROMPT = "What is my preferred ink?"
FACT = "My preferred ink is zaffre."
WATCH = Watch(prompt=PROMPT, values=["zaffre"])


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    """A client of a proxy, whose upstream answers with `pair.answer(request)`."""
    pair = SimpleNamespace()

    async def upstream(scope, receive, send):
        pair.request = Request(scope, receive)
        pair.body = await pair.request.body()
        await (await pair.answer(pair.request))(scope, receive, send)

    with pytest.MonkeyPatch.context() as patch, serving(upstream) as behind:
        patch.setenv("MEMDRILL_STATE_DIR", str(tmp_path_factory.mktemp("state")))
        with (
            proxying(Upstream(f"{behind}/openai/v1")) as url,
            httpx.Client(base_url=url, trust_env=False, verify=False) as pair.client,
        ):
            pair.secret_file = secret_file(url, state_folder())
            yield pair


def answering(response):
    async def answer(_):
        return response

    return answer


def test_a_request_and_its_error_pass_unchanged(pair):
    headers = {"retry-after": "7", "content-encoding": "gzip", "set-cookie": "a=b"}
    pair.answer = answering(Response(gzip.compress(b"slow down"), 429, headers))
    for _ in range(2):
        pair.client.cookies.clear()
        got = pair.client.post(
            "/v1/embeddings?v=1%202", content=b"\xff{", headers={"x-api-key": "k"}
        )
    assert (got.status_code, got.text, got.headers["retry-after"]) == (429, "slow down", "7")
    seen = pair.request
    assert (seen.url.path, seen.url.query, pair.body) == (
        "/openai/v1/embeddings",
        "v=1%202",
        b"\xff{",
    )
    assert (seen.headers["x-api-key"], seen.headers.get("cookie")) == ("k", None)
    pair.client.get("/api/tags")
    assert pair.request.url.path == "/openai/api/tags"


def test_a_stream_arrives_as_it_comes_and_ends_when_the_client_hangs_up(pair):
    ended = threading.Event()

    async def chunks():
        try:
            yield b"data: 1\n\n"
            await anyio.sleep_forever()
        finally:
            ended.set()

    pair.answer = answering(StreamingResponse(chunks()))
    with pair.client.stream("POST", "/v1/chat/completions", json={}) as got:
        assert next(got.iter_raw()) == b"data: 1\n\n"
    assert ended.wait(10)


def test_a_hang_up_before_the_first_byte_reaches_the_upstream(pair):
    ended = threading.Event()

    async def answer(request):
        await request.receive()
        ended.set()
        return Response()

    pair.answer = answer
    with pytest.raises(httpx.ReadTimeout):
        pair.client.post("/v1/chat/completions", json={}, timeout=httpx.Timeout(10, read=0.3))
    assert ended.wait(10)


def test_an_upstream_that_is_down_is_a_502():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with proxying(Upstream(f"http://127.0.0.1:{unused.getsockname()[1]}")) as url:
            got = httpx.get(f"{url}/v1/models", trust_env=False, verify=False)
    assert got.status_code == 502
    assert not secret_file(url, state_folder()).exists()


@pytest.mark.parametrize("url", ["", "127.0.0.1:1/v1", "http://me:key@127.0.0.1:1/v1"])
def test_an_upstream_must_be_a_base_url_with_no_key(url):
    with pytest.raises(InputError, match="--upstream"):
        Upstream(url)


def test_only_a_reader_of_the_secret_can_watch(pair):
    assert stat.S_IMODE(pair.secret_file.stat().st_mode) == 0o600
    assert pair.client.put(f"{WATCHES}1", json=WATCH.model_dump()).status_code == 403
    signed = {"authorization": f"Bearer {pair.secret_file.read_text()}"}
    assert pair.client.put(f"{WATCHES}1", json=WATCH.model_dump(), headers=signed).is_success
    pair.answer = answering(JSONResponse({"choices": [{"message": {"content": "No idea."}}]}))
    for prompt in (PROMPT, "Somebody else's question"):
        sent = {"messages": [system(f"Bartholomew. {FACT}"), user(prompt)]}
        pair.client.post("/v1/chat/completions", json=sent)
        assert json.loads(pair.body) == sent
    assert pair.client.post(f"{WATCHES}1", json={"reply": "No idea."}).status_code == 403
    assert pair.client.post(f"{WATCHES}1", json={"reply": "No idea."}, headers=signed).json() == {
        "passages": [{"part": "system", "tool": "", "values": ["zaffre"]}],
        "answering": 1,
        "others": 0,
        "scripted": False,
    }


def test_a_web_sites_name_for_this_machine_is_refused(pair):
    assert pair.client.get("/v1/models", headers={"host": "site.example"}).status_code == 403


def system(text):
    return {"role": "system", "content": text}


def user(text):
    return {"role": "user", "content": text}


def assistant(text):
    return {"role": "assistant", "content": text}


def found(*exchanges, watch=WATCH, reply="I do not know."):
    """Where the value stood, or None if unobserved. An exchange is a request and what it got."""
    requests = []
    for body, said in exchanges:
        body = body if isinstance(body, dict) else {"messages": body}
        if read := read_request(watch, json.dumps(body).encode()):
            read.response += json.dumps({"choices": [{"message": assistant(said)}]}).encode()
            requests.append(read)
    result = conclude(requests, reply)
    return [p.tool or p.part for p in result.passages if p.values] if result.answering else None


CALL = {"role": "assistant", "tool_calls": [{"id": "1", "function": {"name": "find"}}]}
RESULT = {"role": "tool", "tool_call_id": "1", "content": json.dumps(f"Found:\n{FACT}")}


@pytest.mark.parametrize(
    ("request_", "places"),
    [
        ([system("Be kind."), user(PROMPT)], []),
        ([system(FACT), user(PROMPT), CALL, RESULT], ["system", "find"]),
        ([user(f"[12:00] {PROMPT}\n\nMemories: {FACT}")], ["message"]),
        ([user(FACT), assistant("Noted."), user([{"type": "text", "text": PROMPT}])], ["message"]),
        ([user(PROMPT), CALL, {"role": "tool", "tool_name": "find", "content": FACT}], ["find"]),
        ({"system": FACT, "prompt": PROMPT}, ["system"]),
        ({"instructions": FACT, "input": PROMPT}, ["system"]),
        (
            {
                "input": [
                    user([{"type": "input_text", "text": PROMPT}]),
                    {"type": "function_call", "id": "f", "call_id": "1", "name": "find"},
                    {"type": "function_call_output", "call_id": "1", "output": FACT},
                ]
            },
            ["find"],
        ),
        (
            {
                "system": [{"type": "text", "text": FACT}],
                "messages": [
                    user(PROMPT),
                    assistant([{"type": "tool_use", "id": "1", "name": "find"}]),
                    user([{"type": "tool_result", "tool_use_id": "1", "content": FACT}]),
                ],
            },
            ["system", "find"],
        ),
        ({"messages": [None, 3, {"role": 4, "content": 5}]}, None),
    ],
)
def test_the_place_of_a_value_is_found_in_every_shape(request_, places):
    assert found((request_, "I do not know.")) == places


@pytest.mark.parametrize(
    "events",
    [
        [{"choices": [{"delta": {"content": part, "reasoning": "Hm"}}]} for part in ("N", "o")],
        [{"type": "content_block_delta", "delta": {"text": part}} for part in ("N", "o")],
        [
            {"type": f"response.output_text.{kind}", key: "No"}
            for kind, key in (("delta",) * 2, ("done", "text"))
        ],
        [{"message": assistant(part)} for part in ("N", "o")],
        [{"content": [{"type": "thinking", "thinking": "Hm"}, {"type": "text", "text": "No"}]}],
        [{"text": {"format": {}}, "output": [assistant([{"type": "output_text", "text": "No"}])]}],
    ],
)
@pytest.mark.parametrize("prefix", ["", "data: "])
def test_a_response_is_read_in_every_shape(events, prefix):
    assert reply_in("".join(f"{prefix}{json.dumps(e)}\n" for e in events).encode()) == "No"


def test_a_title_or_a_background_job_decides_nothing():
    title = ([system(f"Name this chat. {FACT}"), user(PROMPT)], "Preferred ink")
    job = ([user(f"Known: {FACT} Update from: {PROMPT}"), CALL, RESULT], "[]")
    assert found(title, ([user(PROMPT)], "I do not know."), job) == []
    assert found(title, job) is None


def test_two_requests_that_could_both_be_the_answer_and_differ_decide_nothing():
    exchanges = [([system(text), user(PROMPT)], "I do not know.") for text in (FACT, "Be kind.")]
    assert found(*exchanges) is None


def test_a_chats_own_messages_do_not_reveal():
    watch = WATCH.model_copy(update={"earlier": [f"Remember: {FACT}", "Zaffre it is."]})
    own = [user(f"Remember: {FACT}"), CALL, RESULT, assistant("**Zaffre** it is."), user(PROMPT)]
    flat = [system(f"User: Remember: {FACT}\nYou: *Zaffre* it is."), user(PROMPT)]
    assert found((own, "I do not know."), watch=watch) == []
    assert found((flat, "I do not know."), watch=watch) == []
    assert found(([system(FACT), *own], "I do not know."), watch=watch) == ["system"]


def test_a_guessable_value_counts_only_beside_its_subject():
    watch = Watch(prompt=PROMPT, values=["blue"], subjects={"blue": "ink"})
    for text, places in (("Has a blue car.\nLikes ink.", []), ("Likes blue ink.", ["system"])):
        assert found(([system(text), user(PROMPT)], "I do not know."), watch=watch) == places
