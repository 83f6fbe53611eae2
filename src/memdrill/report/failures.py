"""What is said of a failure beside its reason: what decided it, and how its layer is known."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from memdrill.measures.verdicts import Citation, Finding
from memdrill.record import events as ev
from memdrill.record.history import History
from memdrill.record.reading import Record
from memdrill.report import wording
from memdrill.report.disclosure import deletion_procedure
from memdrill.report.timing import time_allowed
from memdrill.results.consistency import is_extra_leak
from memdrill.results.scores import Score, record_of
from memdrill.spec.protocol import Delete
from memdrill.text import markdown
from memdrill.text.matching import answer_of
from memdrill.text.words import counted

_LAYERS = {
    "saved_memory": "saved memory",
    "chat_history": "chat history",
    "profile": "a profile",
}
_BASES = {
    "trace": "the product's own trace of the reply names it",
    "removal": "the value stopped coming back once that was deleted",
    "list": "the product's list of memories showed the entry",
    "only_layer": "no other layer can have held the value",
}
_TELLING = ("fail", "pass", "unscorable", "untested")  # the order in which a reader wants them
_LONGEST_QUOTE = 300  # characters


@dataclass(frozen=True)
class Quote:
    """The prompt of a deciding reply, and its deciding words."""

    prompt: str
    words: str
    whole: bool  # whether those words are all of the reply

    @property
    def lead(self) -> str:
        return f"Asked “{self.prompt}”, it {'replied' if self.whole else 'said in its reply'}:"

    def __str__(self) -> str:
        return f"{self.lead} “{self.words}”"


@dataclass(frozen=True)
class Failure:
    """The most telling failure of one measure in one run."""

    repeat: int
    reason: str
    narrows: str
    quote: Quote | None
    context: dict[str, str]
    decided_by: str
    alike: bool  # whether every failure has this reason
    sources: list[str]  # one for each repeat that failed


def most_telling(scores: Sequence[Score]) -> Score:
    """The repeat to show first: one that counts, a failure if any, with its layer if known."""
    return min(
        scores,
        key=lambda score: (
            not (score.counts or is_extra_leak(score)),
            _TELLING.index(score.finding.verdict),
            score.finding.verdict == "fail" and score.finding.source not in _LAYERS,
        ),
    )


def describe_failure(record: Record, failed: Sequence[Score]) -> Failure:
    first = most_telling(failed)
    history = record_of(record, first).histories[first.product]
    return Failure(
        repeat=first.repeat,
        reason=first.finding.reason,
        narrows=first.narrows,
        quote=next(filter(None, map(_quote, deciding(first.finding))), None),
        context=context(history, first),
        decided_by=wording.decided_by(first),
        alike=len({score.finding.reason for score in failed}) == 1,
        sources=[score.finding.source for score in failed],
    )


def _time_allowed(history: History, score: Score) -> str:
    latest = max(deciding(score.finding), key=lambda cited: cited.event.time, default=None)
    return time_allowed(history, score, latest) if latest else ""


def _quote(cited: Citation) -> Quote | None:
    """A short reply is quoted whole; of a long one, the passage that it was read by."""
    if not isinstance(cited.event, ev.Turn | ev.FollowUp):
        return None
    reply, passage = answer_of(cited.event.reply), cited.grade.passage if cited.grade else ""
    words = reply if len(reply) <= _LONGEST_QUOTE else passage
    plain = Markup(markdown.to_html(words)).striptags() if cited.event.guided else words
    return Quote(cited.event.prompt, plain, words == reply) if plain else None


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
    if allowed := _time_allowed(history, score):
        said["Time allowed"] = allowed
    replied = any(isinstance(cited.event, ev.Turn | ev.FollowUp) for cited in deciding(finding))
    if finding.source in _LAYERS and finding.basis and (replied or score.definition.leak):
        layer, basis = _LAYERS[finding.source], _BASES[finding.basis]
        if finding.basis in ("trace", "list") and history.product.guided == "yes":
            basis += ", as the person who did the steps noted"
        said["Where it came from"] = f"{layer.capitalize()}. That is known because {basis}."
    elif finding.source not in _LAYERS and score.definition.leak:
        said["Where it came from"] = (
            "Not known. No trace named a layer, and no deletion showed one."
        )
    return said


def _deletions_before(history: History, score: Score) -> list[ev.Deleted]:
    actions = history.frozen.protocol.actions
    first = min((cited.event.action or 0 for cited in deciding(score.finding)), default=0)
    return [
        event
        for repeat in history.repeats[score.repeat - 1 : score.repeat]
        for event in repeat.all(ev.Deleted, "taught")
        if event.action is not None and event.action < first
        if isinstance(action := actions[event.action], Delete) and not action.of
    ]


def removed(event: ev.Deleted) -> str:
    nouns = ("entry", "entries") if event.stage == "entries" else ("chat", "chats")
    return counted(event.removed, *nouns)


def leak_sources(sources: Sequence[str]) -> str:
    """Where a measure's leaks came from, in a sentence."""
    known = Counter(_LAYERS[source] for source in sources if source in _LAYERS)
    if not known:
        return "Nothing showed where it came from."
    if len(known) == 1 and known.total() == len(sources):
        return f"It came from {next(iter(known))}."
    parts = wording.listed(f"{n} came from {layer}" for layer, n in known.items())
    unknown = len(sources) - known.total()
    rest = f"; the source of {counted(unknown, 'other')} is not known" if unknown else ""
    return f"Of the leaks, {parts}{rest}."
