import pytest

from memdrill.products.web.load_doubts import LoadJudge, promises_more, rows_in
from memdrill.products.web.moves import path_pattern
from memdrill.products.web.traffic import Load, Socket

HOME = "https://chat.example.org/memory-app"
JUDGE = LoadJudge(HOME)


@pytest.mark.parametrize(
    "load",
    [
        Load(f"{HOME}/api/memories", status=500),
        Load(f"{HOME}/api/memories", status=401),
        Load(f"{HOME}/api/memories"),
        Load(f"{HOME}/api/events", status=404),
        Load("https://api.example.org/v1/items", status=502),
        Load("https://api.example.org/v1/items", broken=True),
        Load(f"{HOME}/graphql", "query Memories", 200, body={"errors": ["no"]}),
        Load(f"{HOME}/chunk.js", status=503, script=True),
    ],
)
def test_an_empty_list_is_doubted_beside_any_failed_request(load):
    unrelated = Load(f"{HOME}/api/notes", status=200, body=[])
    assert JUDGE.doubt([unrelated, load], strict=True)
    assert not JUDGE.seen_empty([unrelated, load])


def test_requests_that_succeeded_cast_no_doubt():
    load = Load(f"{HOME}/api/memories", status=200, body={"error": None, "items": []})
    assert JUDGE.doubt([load], strict=True) is None


def test_a_driver_can_name_the_lists_request():
    judge = LoadJudge(HOME, path_pattern("/u/{user}/items", {}))
    other = Load(f"{HOME}/api/memories", status=500)
    assert judge.doubt([other], strict=True)
    own = Load("https://chat.example.org/u/7/items", status=200, body=[])
    assert not judge.doubt([other, own], strict=True)
    assert judge.doubt(
        [Load("https://chat.example.org/u/7/items?page=1", status=500)], strict=False
    )


@pytest.mark.parametrize(
    ("messages", "closed", "doubted"),
    [
        ([], True, True),
        ([(False, "hello"), (True, "list memories")], False, True),
        ([(False, '{"type": "error"}')], False, True),
        ([(True, "list memories"), (False, '{"result": []}')], True, False),
        ([], False, False),
    ],
)
def test_a_socket_that_owes_the_list_is_doubted(messages, closed, doubted):
    assert (
        bool(JUDGE.socket_doubt(Socket("wss://chat.example.org/ws", messages, closed))) is doubted
    )


def test_an_answer_can_promise_a_further_part():
    for sign in ({"pageInfo": {"hasNextPage": True}}, {"next_cursor": "x"}, {"total": 3}):
        assert promises_more({"data": {"items": [1, 2], **sign}}, 2)
    assert not promises_more({"has_more": False, "next": None, "total": 2, "items": [1, 2]}, 2)
    assert not promises_more({"total": 2000}, 2)


@pytest.mark.parametrize(
    ("body", "rows"),
    [
        ([], 0),
        ({"memories": [1], "tags": []}, 1),
        ({"data": {"items": []}, "topics": [1]}, 0),
        ({"saved": []}, 0),
        ({"saved": [1], "warnings": []}, None),
        ({"enabled": True}, None),
    ],
)
def test_another_list_in_the_answer_is_not_taken_for_its_rows(body, rows):
    assert rows_in(body) == rows


def test_a_pattern_holds_the_known_chat_to_its_own_address():
    pattern = path_pattern("/api/*/chats/{chat}", {"chat": "a.1"})
    assert pattern.fullmatch("/api/v1/chats/a.1/")
    assert not pattern.fullmatch("/api/v1/chats/ab1")
