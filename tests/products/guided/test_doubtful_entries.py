import pytest

from tests import plans
from tests.leaks import assert_absent_from_files
from tests.products.guided.guided_run import GuidedRun

PRODUCT = "sound~mixed-entries"


@pytest.mark.parametrize(("answer", "left"), [("yes", 0), ("no", 1)])
def test_the_guide_shows_a_doubtful_entry_and_asks_whether_it_may_go(tmp_path, answer, left):
    run = GuidedRun(tmp_path, [PRODUCT])
    protocol = plans.write_protocol(tmp_path, plans.UNTAUGHT, plans.TEACH, plans.RECALL)
    screen = run.begin({"control": None}, protocol=protocol, facts=[plans.FACT]).until("question")
    assert "bakery" in screen["instructions"][0]["items"][0]
    run.client.answer(screen, {"answer": answer})
    record = run.finish()
    (account,) = run.site(PRODUCT).accounts.values()
    assert sum("bakery" in entry.text for entry in account.entries) == left
    assert len(record.histories[PRODUCT].left) == left
    assert_absent_from_files(record.folder, ["bakery"])
