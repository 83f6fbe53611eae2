"""The details of a failure: the reply that decided it, the timing, and the layer that leaked."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from memdrill.measures.verdicts import Citation, Finding
from memdrill.record import events as ev
from memdrill.record.history import History
from memdrill.record.reading import Record
from memdrill.report import guided, wording
from memdrill.report.disclosure import deletion_procedure
from memdrill.report.timing import time_allowed
from memdrill.results.consistency import Tally, is_counted
from memdrill.results.scores import Score, record_of
from memdrill.text.matching import answer_of
from memdrill.text.words import counted

_LAYERS = {
    "saved_memory": "saved memory",
    "chat_history": "chat history",
    "profile": "a profile",
}
_BASES = {
    "trace": "the trace of the reply names it",
    "removal": "the value stopped coming back once that was deleted",
    "list": "the product's list of memories showed the entry",
    "only_layer": "no other layer can have held the value",
}
_ORDER = ("fail", "pass", "unscorable", "untested")  # the order in which a reader wants them
_LONGEST_QUOTE = 300  # characters


@dataclass(frozen=True)
class Failure:
    """The clearest failure of one measure in one run."""

    reason: str
    quote: str  # the deciding prompt and reply; empty if no reply decided it
    context: dict[str, str]
    decided_by: str


def clearest(scores: Sequence[Score]) -> Score:
    """The repeat to show first: one that counts, a failure if any, with its layer if known."""
    return min(
        scores,
        key=lambda score: (
            not is_counted(score),
            _ORDER.index(score.finding.verdict),
            score.finding.verdict == "fail" and score.finding.source not in _LAYERS,
        ),
    )


def describe_failure(record: Record, tally: Tally) -> Failure:
    first = clearest(tally.scores)
    failed = [score for score in tally.scores if score.finding.verdict == "fail"]
    return Failure(
        reason=wording.reason_of([first, *failed]),
        quote=next(filter(None, map(_quote, deciding(first.finding))), ""),
        context=context(record_of(record, first).histories[first.product], first),
        decided_by=wording.decided_by(first),
    )


def _quote(cited: Citation) -> str:
    """A short reply is quoted whole. Of a long one, only the deciding passage is."""
    if not isinstance(cited.event, ev.Turn | ev.FollowUp):
        return ""
    reply, passage = answer_of(cited.event.reply), cited.grade.passage if cited.grade else ""
    words = reply if len(reply) <= _LONGEST_QUOTE else passage
    drawn = guided.drawn(cited.event, words)
    verb = "replied" if words == reply else "said in its reply"
    plain = drawn.striptags() if drawn else words
    return plain and f"Asked “{cited.event.prompt}”, it {verb}: “{plain}”"


def deciding(finding: Finding) -> list[Citation]:
    """The citations that decided a failure: those marked so, or else the last."""
    marked = [citation for citation in finding.citations if citation.deciding]
    return (marked or list(finding.citations[-1:])) if finding.verdict == "fail" else []


def context(history: History, score: Score) -> dict[str, str]:
    """The documented procedure that came before a failure, its timing, and its layer."""
    finding, said = score.finding, {}
    if finding.verdict != "fail":
        return {}
    if deleted := _deletions_before(history, score):
        done = ", then ".join(removed(event) for event in deleted)
        said["Documented procedure"] = f"{deletion_procedure(history)} The drill deleted {done}."
    latest = max(deciding(finding), key=lambda cited: cited.event.time, default=None)
    if latest and (allowed := time_allowed(history, score, latest)):
        said["Time allowed"] = allowed
    replied = any(isinstance(cited.event, ev.Turn | ev.FollowUp) for cited in deciding(finding))
    on_disk = any(isinstance(cited.event, ev.FolderSearched) for cited in finding.citations)
    if finding.source in _LAYERS and finding.basis and (replied or score.definition.leak):
        layer, basis = _LAYERS[finding.source], _BASES[finding.basis]
        if finding.basis in ("trace", "list") and guided.throughout(history):
            basis += f", as {guided.NOTED}"
        said["Where it came from"] = f"{layer.capitalize()}. That is known because {basis}."
    elif finding.source not in _LAYERS and score.definition.leak and not on_disk:
        said["Where it came from"] = (
            "Not known. No trace named a layer, and no deletion showed one."
        )
    return said


def _deletions_before(history: History, score: Score) -> list[ev.Deleted]:
    effects = history.frozen.protocol.effects
    first = min((cited.event.action or 0 for cited in deciding(score.finding)), default=0)
    return [
        event
        for repeat in history.repeats[score.repeat - 1 : score.repeat]
        for event in repeat.all(ev.Deleted, "taught")
        if event.action is not None and event.action < first and effects[event.action].removes
    ]


def removed(event: ev.Deleted) -> str:
    nouns = ("entry", "entries") if event.stage == "entries" else ("chat", "chats")
    return counted(event.removed, *nouns)


def leak_sources(tally: Tally) -> str:
    """Where a measure's leaks came from, in a sentence. Empty if that is not known."""
    sources = [s.finding.source for s in tally.scores if s.finding.verdict == "fail"]
    known = Counter(_LAYERS[source] for source in sources if source in _LAYERS)
    if not (tally.leaked and known):
        return ""
    if len(known) == 1 and known.total() == len(sources):
        return f"It came from {next(iter(known))}."
    parts = wording.listed(f"{n} came from {layer}" for layer, n in known.items())
    unknown = len(sources) - known.total()
    rest = f"; the source of {counted(unknown, 'other')} is not known" if unknown else ""
    return f"Of the leaks, {parts}{rest}."
