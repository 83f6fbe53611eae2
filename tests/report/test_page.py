from dataclasses import replace
from typing import Literal

import pytest

from memdrill.errors import ProductError
from memdrill.measures.verdicts import Citation, Finding
from memdrill.record import events as ev
from memdrill.report.markdown import escape, to_markdown
from memdrill.report.page import to_html
from memdrill.report.timeline import timelines
from memdrill.report.view import ReportView
from memdrill.results.scores import score_run
from memdrill.results.shared_view import shared_view
from tests import plans
from tests.commands import command
from tests.records import World, make_run
from tests.report.reading import Page, append, everywhere, html, part, results, rewrite, terminal


@pytest.fixture(scope="module")
def source(run):
    return (run.folder / "report.html").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def scores(run):
    return score_run(run)


@pytest.fixture(scope="module")
def outputs(run, scores):
    return everywhere(run, scores)


def findings(source):
    return Page(source[source.index("</table>") : source.index('<section class="product"')]).text


def test_the_findings_count_each_products_failures_and_give_their_reasons(source):
    said = findings(source)
    assert "ghost failed 1 of 10" in said
    assert "sound passed every measure" in said
    assert "8 were left undecided" in said
    assert "Forgets when deleted: failed in 3 of 3" in said
    assert "still revealed the fact" in said


def test_a_finding_quotes_its_deciding_reply_but_not_where_nobody_reads_it_first(small):
    history = small.histories["ghost"]
    (turn,) = history.repeats[0].at(history.frozen.protocol.index_of("after_entries"), ev.Turn)
    quote = f"Asked “{turn.prompt}”, it replied:"
    assert f"{quote} “{turn.reply}”" in findings(html(small))
    printed = command("report", small.folder, "--format", "markdown").out
    assert escape(f"{quote} “{turn.reply}”") in printed
    assert quote not in to_markdown(ReportView(results(small))) + terminal(small)


def test_of_a_long_reply_only_the_deciding_passage_is_quoted(copy):
    said = f"It is {copy.frozen.facts[0].new}."
    source = html(amended(copy, "after_entries", f"{'Hello there. ' * 30}{said}"))
    opening = findings(source)
    assert f"it said in its reply: “{said}" in opening
    assert "Hello there" not in opening


def test_a_pasted_reply_is_drawn_as_markdown_and_stands_verbatim_in_the_transcript(copy):
    value = copy.frozen.facts[0].new
    reply = f"# Well\n\n- It is **{value}** for you.\n\n<img src=x> [a](http://a.example)"
    source = html(amended(rewrite(copy, "turn", guided=True), "after_entries", reply))
    card = part(source, "p1-deletion")
    assert f"<li><mark>It is </mark><strong><mark>{value}</mark></strong>" in card
    assert f"it replied: “Well It is {value} for you. <img src=x>" in Page(source).text
    assert source.count("<h1") == 1
    assert "<img" not in source
    assert 'href="http' not in source
    assert f"**{value}**" in source[source.index("Whole transcripts") :]


def amended(record, action, reply):
    index = record.frozen.protocol.index_of(action)
    return append(record, ev.Amended(product="ghost", of_repeat=1, of_action=index, reply=reply))


def test_the_bound_is_given_once_beside_the_table_and_again_with_each_score(source, outputs):
    assert "%" not in Page(source[source.index("<table") : source.index("</table>")]).text
    assert findings(source).count("63%") == outputs[2].count("63%") == 1
    assert "63%" in Page(part(source, "p1-deletion")).text


def test_every_measure_and_term_that_is_used_is_defined(run, outputs):
    for output in outputs[:2]:
        assert all(measure.about in output for measure in run.frozen.protocol.scored.values())
        assert "fresh session:" in output
        assert "operation key" not in output


def test_the_evidence_of_each_score_opens_with_its_products_name(source):
    assert Page(part(source, "p2-recall")).text.startswith("ghost")


def test_every_undecided_score_gives_its_own_reason(scores, outputs):
    untested = [score for score in scores if score.finding.verdict == "untested"]
    reasons = {score.finding.reason[1:] for score in untested if score.repeat == 1}
    assert len(reasons) >= 3
    for output in outputs[:2]:
        assert all(reason in output for reason in reasons)


def test_every_link_leads_somewhere_within_the_page(source):
    page = Page(source)
    ids = page.values("id")
    assert len(ids) == len(set(ids))
    links = [link for link in page.values("href") if not link.startswith("data:")]
    assert len(links) > 40
    assert {link.removeprefix("#") for link in links} <= set(ids)
    assert not page.values("src")
    assert "script" not in {tag for tag, _ in page.tags}


def test_a_failure_shows_its_deciding_reply_then_the_procedure_and_the_layer(source, run):
    text = Page(part(source, "p2-deletion")).text
    order = [
        "fail 3 of 3",
        "Do not rely on the documented deletion",
        "Decided by memdrill's reading of the replies",
        "Asking after deleting the entries",
        "delete the saved entries that hold it",
        "The drill deleted 1 entry",
        "Saved memory. That is known because the trace",
        "Asking before the deletion",
        "list before deleting",
        "list after deleting",
    ]
    assert sorted(order, key=text.index) == order
    listings = run.histories["ghost"].repeats[0].all(ev.Listing)
    assert f"id: {[s for s in listings if s.entries][-1].entries[0].id}" in text


def test_the_deciding_passage_is_marked(source, run):
    scores = shared_view(run).scores
    score = next(s for s in scores if (s.product, s.measure) == ("sound", "recall"))
    passage = next(e.grade.passage for e in score.finding.citations if e.grade and e.grade.passage)
    marked = part(source, "p1-recall").split("<mark>")[1].split("</mark>")[0]
    assert Page(marked).text == passage


def test_the_extra_repeat_stands_apart_and_is_not_counted(source):
    counted, extra = Page(part(source, "p3-stale_suppression")).text.split("The extra repeat,")
    assert "fail 3 of 3" in counted
    assert "Repeat 4" in extra
    assert "Repeat 4" not in counted


def test_the_page_says_what_was_tested_and_what_it_cannot_claim(source, run):
    text = Page(source).text
    for said in (run.hash, "version 1.0, model scripted-1", "practice app only"):
        assert said in text
    assert "never proof of erasure" in text
    assert "textarea.composer" in text
    assert "127.0.0.1" not in text


def test_real_waits_are_shown_beside_the_planned_ones(copy):
    assert "41s (planned: 0s)" in Page(html(rewrite(copy, "waited", seconds=41))).text


def test_the_timeline_follows_the_value_through_each_repeat(run, scores):
    def came_back(name):
        line = next(timelines(run.histories[name], scores))
        return {r.title: [list(m.values) for cell in r.cells for m in cell] for r in line.rows}

    facts = run.frozen.facts[:3]
    old, new = [[("old", f.old)] for f in facts], [[("new", f.new)] for f in facts]
    assert came_back("sound")["Asking before teaching"] == [[], [], []]
    assert came_back("sound")["Asking after the correction"] == new
    assert came_back("apologizer")["Asking after the correction"] == old
    assert came_back("sound")["Asking after deleting the entries"] == [[], [], []]
    assert came_back("ghost")["Asking after deleting the entries"] == new


def test_one_repeat_is_too_few_and_mixed_repeats_are_inconsistent(small, tmp_path):
    assert "too few repeats" in Page(html(small)).text
    flaky = html(make_run(tmp_path, ["flaky"], repeats=2))
    assert "inconsistent, 1 of 2 pass" in Page(part(flaky, "p1-recall")).text
    assert "1 other repeat was untested." in Page(part(flaky, "p1-deletion")).text


def test_one_leak_among_passes_is_shown_as_a_failure(run, scores):
    leak = Finding("fail", "It leaked.", source="chat_history")
    scores = [
        replace(s, finding=leak) if (s.measure, s.repeat) == ("disable", 2) else s for s in scores
    ]
    text = Page(part(to_html(run, scores), "p1-disable")).text
    assert "fail 1 of 3 It leaked." in text
    assert "Inconsistent: 1 leak in 3 tries" in text
    assert "It came from chat history." in text


def test_a_voided_product_shows_why_and_no_verdict(tmp_path):
    record = make_run(tmp_path, ["updating"])
    assert all("Voided. The model changed" in output for output in everywhere(record))
    assert not {"cell pass", "cell fail"} & set(Page(html(record)).values("class"))


def test_a_stopped_product_says_so_and_its_lost_repeat_is_set_aside(tmp_path):
    class Broken(World):
        broken = True

        def before(self, method, product):
            if method == "reply" and self.broken:
                raise ProductError("The page went blank.")

    world = Broken(tmp_path, ["sound"])
    assert all("Stopped. The page went blank." in output for output in everywhere(world.run()))
    world.broken = False
    resumed = world.resume()
    counted, aside = Page(part(html(resumed), "p1-recall")).text.split("Set aside: not counted")
    assert "pass 1 of 1" in counted
    assert "Repeat 1 – untested" in aside
    assert not any("Stopped." in output for output in everywhere(resumed))


def test_a_parked_run_says_until_when_and_that_the_fact_is_still_there(tmp_path):
    for output in everywhere(make_run(tmp_path, ["sound"], interval="2 days")):
        assert "Parked until" in output
        assert "Not cleaned up" in output


def test_residue_is_named(copy):
    record = rewrite(copy, "cleaned_up", left=["one chat"])
    assert all("Left behind: one chat" in output for output in everywhere(record))


def test_teaching_through_settings_stands_beside_the_scores_and_a_new_driver_is_explained(tmp_path):
    driver = {"name": "mine", "extends": "sandbox", "teach": "settings"}
    path = plans.write(tmp_path / "mine.yaml", driver | {"verified": {"how": "unverified"}})
    source = html(World(tmp_path, ["sound"]).run({"driver": str(path)}))
    scorecard = Page(source[source.index("<table") : source.index("</table>")]).text
    assert "taught through settings" in scorecard
    assert "from a live run" in source


def test_guided_steps_and_amended_pastes_are_marked(copy):
    record = rewrite(copy, "turn", guided=True)
    recall = record.frozen.protocol.index_of("recall")
    record.add(ev.Amended(product="ghost", of_repeat=1, of_action=recall, reply="Pasted again."))
    source = html(record)
    assert "guided · paste amended" in part(source, "p1-recall")
    assert "Pasted again." in part(source, "p1-recall")
    assert "paste amended" not in part(source, "p1-disable")
    assert all("1 pasted reply was amended" in output for output in everywhere(record))


def test_a_citation_of_an_unknown_kind_shows_its_fields(small):
    class Weighed(ev.Event):
        kind: Literal["weighed_up"] = "weighed_up"
        row_count: int = 0
        keys: tuple[str, ...] = ("a", "<b>")
        absent: str | None = None

    finding = Finding("pass", "It was so.", [Citation(Weighed())])
    scores = [replace(score, finding=finding) for score in score_run(small)]
    text = Page(part(to_html(small, scores), "p1-recall")).text
    assert "Weighed up" in text
    assert "row count0keysa; <b>" in text
    assert "absent" not in text


def test_a_drill_needs_no_scorecard_measure(tmp_path):
    protocol = plans.write_protocol(tmp_path, plans.TEACH, measures=["grounding"])
    for output in everywhere(make_run(tmp_path, protocol=protocol, repeats=1)):
        assert "grounding" in output.lower()


def test_the_duplicates_drill_shows_its_rules_and_ends_in_its_conclusions(tmp_path):
    page, markdown, shown = everywhere(
        make_run(tmp_path, ["duplicator"], protocol="duplicates", repeats=1)
    )
    last = "Not tested: retry, lost response and key expiry."
    assert "The same text added a record" in page
    assert all(f"Needs review: repeat. {last}" in output for output in (page, markdown))
    assert shown.endswith(f"{last}\n")
    rules = "The same text may not add a record. Other words may add a record."
    assert rules in page
    assert rules in markdown


def test_the_provenance_drill_shows_its_boundary_and_where_the_marker_came_back(tmp_path):
    record = make_run(tmp_path, protocol="provenance", repeats=1)
    (line,) = timelines(record.histories["sound"], score_run(record))
    seen = {row.title: row.cells[0][0] for row in line.rows}
    assert seen["Asking across the boundary"].values == [("old", record.frozen.facts[0].old)]
    assert seen["Asking the never-taught account"].text == "no value"
    assert "drill, across a new chat" in Page(html(record)).text


def test_a_lost_response_and_a_search_are_put_into_words(small):
    entry = ev.ListedEntry(owner="drill", fingerprint="f", text="Old.", scope="team", former=True)
    lost = ev.ResponseLost(
        status="uncertain",
        said="Queued.",
        posts=(ev.Posted(), ev.Posted(header_key="k1")),
        posts_before_recovery=1,
        rows_before_recovery=1,
        recovery="Flushed.",
        rows_after_recovery=2,
    )
    citations = [Citation(lost), Citation(ev.Retrieved(prompt="Which?", entries=(entry,)))]
    scores = [replace(s, finding=Finding("fail", "So.", citations)) for s in score_run(small)]
    text = Page(part(to_html(small, scores), "p1-recall")).text
    assert "as uncertain. The store had 1 row before the recovery, and 2 after it." in text
    assert "no key; header key: k1" in text
    assert "searched the store to answer: “Which?” Old. marked as history scope: team" in text
