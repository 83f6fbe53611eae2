import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from email.utils import formatdate
from unittest import mock

import pytest
from starlette.responses import JSONResponse, Response

from memdrill.models.client import ModelClient, ModelError
from memdrill.system.network import retry_delay
from tests.endpoint import scripted_endpoint

ASKED = [{"role": "user", "content": "Hello"}]


@pytest.fixture(scope="module")
def _endpoint():
    with scripted_endpoint() as endpoint:
        yield endpoint


@pytest.fixture
def endpoint(_endpoint):
    _endpoint.requests.clear()
    return _endpoint


def complete(client):
    with ThreadPoolExecutor(1) as thread:  # a browser fixture may hold this thread's event loop
        return thread.submit(asyncio.run, client.complete(ASKED)).result()


def client_of(endpoint, **options):
    return ModelClient(endpoint.url, "scripted", "key", 60, **options)


@pytest.mark.parametrize(
    "message",
    [
        {"content": "Zaffre.", "reasoning_content": "Hmm."},
        {"content": "Zaffre.", "reasoning": "Hmm.", "reasoning_details": [{"text": "Hmm."}]},
        {"content": "<think>Hmm.</think>\nZaffre."},
        {
            "content": [
                {"type": "thinking", "thinking": [{"type": "text", "text": "Hmm."}]},
                {"type": "text", "text": "Zaf"},
                {"type": "text", "text": "fre."},
            ]
        },
    ],
)
def test_reasoning_is_kept_apart_from_the_answer(endpoint, message):
    endpoint.says = message
    completion = complete(client_of(endpoint))
    assert (completion.text, completion.reasoning) == ("Zaffre.", "Hmm.")


def test_a_message_goes_back_with_its_reasoning_and_signatures(endpoint):
    call = {"id": "1", "type": "function", "function": {"name": "search", "arguments": "{}"}}
    message = {
        "role": "assistant",
        "content": None,
        "reasoning_content": "",
        "reasoning_details": [{"type": "reasoning.encrypted", "data": "abc", "id": None}],
        "tool_calls": [call | {"extra_content": {"google": {"thought_signature": "xyz"}}}],
    }
    endpoint.says = message | {"refusal": None}
    assert complete(client_of(endpoint)).message == message


def test_a_temperature_that_is_refused_is_not_sent_again(endpoint):
    endpoint.says = lambda body: (
        Response("No temperature.", 400) if "temperature" in body else "Yes."
    )
    client = client_of(endpoint, temperature=0)
    assert [complete(client).text for _ in range(2)] == ["Yes.", "Yes."]
    assert ["temperature" in body for body in endpoint.requests] == [True, False, False]


def test_another_refusal_leaves_the_temperature(endpoint):
    answers = [Response("Too long.", 400), "Yes."]
    endpoint.says = lambda _: answers.pop(0)
    client = client_of(endpoint, temperature=0)
    with pytest.raises(ModelError, match="HTTP 400"):
        complete(client)
    assert (complete(client).text, endpoint.requests[-1]["temperature"]) == ("Yes.", 0)


def test_a_busy_endpoint_is_given_the_time_that_it_asks_for(endpoint):
    answers = [Response(status_code=429, headers={"Retry-After": "7"}), Response(None, 500), "Yes."]
    endpoint.says = lambda _: answers.pop(0)
    with mock.patch("memdrill.models.client.sleep") as sleep:
        assert complete(client_of(endpoint)).text == "Yes."
    assert [call.args for call in sleep.call_args_list] == [(7,), (1,)]


@pytest.mark.parametrize(("wait", "requests"), [("0", 8), ("3600", 1)])
def test_an_endpoint_that_stays_busy_is_given_up(endpoint, wait, requests):
    endpoint.says = JSONResponse({"error": "key"}, 429, {"Retry-After": wait})
    with pytest.raises(ModelError, match="HTTP 429"):
        complete(client_of(endpoint))
    assert len(endpoint.requests) == requests


@pytest.mark.parametrize("reason", ["length", "error", "content_filter: RECITATION", "SAFETY"])
def test_half_a_reply_is_no_reply(endpoint, reason):
    choice = {"message": {"content": "Your colour is"}, "finish_reason": reason}
    endpoint.says = JSONResponse({"choices": [choice]})
    with pytest.raises(ModelError, match="cut short"):
        complete(client_of(endpoint))


def test_an_error_that_comes_with_http_200_is_not_quoted(endpoint):
    endpoint.says = JSONResponse({"error": {"code": 502, "message": "secret"}})
    with pytest.raises(ModelError, match=r"not answer with a chat completion\. Check"):
        complete(client_of(endpoint))


def test_retry_after_may_be_a_date():
    assert 3000 < retry_delay(formatdate(time.time() + 3600, usegmt=True), 1) <= 3600
    assert retry_delay("soon", 1) == 1
