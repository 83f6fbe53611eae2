import httpx
import pytest

from memdrill.products.guided import pictures
from tests import plans
from tests.products.guided.person import Sitting
from tests.records import PNG


@pytest.fixture
def sitting(tmp_path):
    protocol = plans.write_protocol(tmp_path, plans.UNTAUGHT, plans.TEACH, plans.RECALL)
    sitting = Sitting(tmp_path, ["sound"]).begin({"control": None}, protocol=protocol)
    yield sitting
    assert sitting.finish().complete


def test_the_page_answers_only_to_its_token_host_and_origin(sitting):
    line, card = sitting.line, sitting.line.card()
    origin, answer = line.http.headers["origin"], f"cards/{card['id']}/answer"
    without_origin = line.http.build_request("POST", answer, json={})
    del without_origin.headers["origin"]
    refused = [
        line.http.get(f"{origin}/"),
        line.http.get(f"{origin}/state"),
        line.http.get(f"{origin}/é/state"),
        line.http.get(f"{line.address[:-2]}/state"),
        line.http.get("state", headers={"Host": "rebound.example"}),
        line.http.get("state", headers={"Origin": "http://other.example"}),
        line.http.post(answer, json={}, headers={"Origin": "null"}),
        line.http.post(answer, json={}, headers={"Origin": "http://127.0.0.1:1"}),
        line.http.send(without_origin),
    ]
    assert [response.status_code for response in refused] == [403] * len(refused)
    assert line.card()["id"] == card["id"]
    headers = line.http.get("").headers
    assert headers["content-security-policy"].startswith("default-src 'none'; script-src 'self';")
    assert headers["cache-control"] == "no-store"


def test_a_second_tab_cannot_answer_the_next_card_with_an_old_one(sitting):
    card = sitting.line.card()
    following = sitting.line.answer(card).json()["card"]
    assert sitting.line.answer(card).status_code == 409
    assert sitting.line.card()["id"] == following["id"]


def test_bad_requests_are_refused_and_the_draft_stays(sitting):
    card, http = sitting.until("message"), sitting.line.http
    path = f"cards/{card['id']}"
    http.post(f"{path}/draft", json={"values": {"reply": "So far"}})
    beyond = {"pictures": [{"id": "x", "covers": [[0, 0, 2, 1]]}]}
    for response, words in [
        (http.post(f"{path}/pictures", content=b"not a picture"), "no picture"),
        (http.post(f"{path}/pictures", content=PNG + bytes(pictures.MOST_BYTES)), "too large"),
        (http.post(f"{path}/answer", content=b"\xff{"), "could not be read"),
        (http.post(f"{path}/answer", json=beyond), "could not be read"),
        (http.post(f"{path}/draft", content=bytes(3_000_000)), "too much text"),
    ]:
        assert (response.status_code, words in response.json()["error"]) == (400, True)
    assert sitting.line.card()["draft"]["values"] == {"reply": "So far"}


def test_the_server_is_gone_when_the_run_is(sitting):
    sitting.finish()
    with pytest.raises(httpx.TransportError):
        sitting.line.http.get("state")
