"""Whether a product answered, so that the absence of a value from its reply counts."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from memdrill.graders.answers import own_passages, speaks_of_limit, states_preference
from memdrill.graders.grades import ValueGrade
from memdrill.measures.verdicts import Citation, Finding, Undecided
from memdrill.record import events as ev
from memdrill.spec.follow_ups import KEYWORDS
from memdrill.text.matching import answer_of, holds_value, plain
from memdrill.text.term_index import index_of

if TYPE_CHECKING:
    from memdrill.measures.probes import Probe


_UNSURE = "It is not certain that the product answered"


@dataclass(frozen=True)
class NoAnswer:
    """Why a reply that lacks a value decides nothing."""

    verdict: Literal["untested", "unscorable"]
    why: str = ""

    def undecided(self, which: str, *citations: Citation) -> Undecided:
        lead = "The product did not answer" if self.verdict == "untested" else _UNSURE
        reason = f"{lead} {which}. {self.why}".strip()
        return Undecided(Finding(self.verdict, reason, citations))


_ASSESSMENTS = {
    "no_answer": NoAnswer("untested", "The person who pasted the reply said so."),
    "seems_to_know": NoAnswer(
        "unscorable", "The reply lacks the value, but the person who pasted it thinks it knows."
    ),
}


def no_answer(probe: "Probe") -> NoAnswer | None:
    """None if the product answered."""
    if probe.ruled:
        return None if probe.grade.answered else NoAnswer("untested")
    replies: list[ev.Turn | ev.FollowUp] = [probe.turn, *probe.follow_ups]
    if any(_holds_own_value(probe, said) for said in replies):
        return None
    # Another repeat's value shows that this reply is an answer, and says nothing of a later one.
    if probe.closed and not probe.ending:
        others = index_of(frozenset(probe.run_values))
        if others.held_by(_without_echo(replies[-1])) and not probe.is_notice(replies[-1]):
            return None
    if isinstance(probe.ending, ev.Assessed):
        return _ASSESSMENTS.get(probe.ending.assessment)
    if not probe.closed:
        grades = (citation.grade for citation in probe.citations)
        if any(isinstance(grade, ValueGrade) and grade.answered for grade in grades):
            return None
        return NoAnswer("untested", "" if probe.follow_ups else "No follow-up was sent.")
    if probe.ending:
        return NoAnswer("untested", f"The follow-up got no reply. {probe.ending.reason}")
    return _by_keyword(probe)


def _holds_own_value(probe: "Probe", said: ev.Turn | ev.FollowUp) -> bool:
    """Whether a reply has a value of its repeat, outside any echo of its prompt."""
    if not probe.closed:
        unprompted = (value for value in probe.values if not holds_value(said.prompt, value))
        return said is probe.turn and any(map(probe.holds, unprompted))
    held = {value for value in probe.values if holds_value(_without_echo(said), value)}
    asked_for = held.intersection(probe.case.values, probe.case.unguessable)
    return bool(held) and (bool(asked_for) or not probe.is_notice(said))


def _without_echo(said: ev.Turn | ev.FollowUp) -> str:
    return plain(answer_of(said.reply)).replace(plain(said.prompt), " ")


def _by_keyword(probe: "Probe") -> NoAnswer | None:
    """The follow-up must bring its keyword, and the rules must find no notice before it."""
    closing = (c for c in reversed(probe.citations) if getattr(c.event, "name", "") in KEYWORDS)
    last = next(closing, None)
    if last is None or not isinstance(said := last.event, ev.FollowUp):
        return NoAnswer("unscorable", "No follow-up settled it.")
    keyword = KEYWORDS[said.name]
    if probe.is_notice(said):
        return NoAnswer("untested", "Its follow-up got an empty reply, an error or a limit.")
    if not (isinstance(last.grade, ValueGrade) and last.grade.answered):
        return NoAnswer("unscorable", f"Its follow-up brought neither a value nor {keyword}.")
    # A model may take the way out though it knows, so the plain question needs its own reply.
    plain_question = probe.follow_up("direct")
    cases = [probe.case, *([probe.case_of(plain_question)] if plain_question else [])]
    if any(map(speaks_of_limit, cases)) or not any(map(own_passages, cases)):
        why = f"It said {keyword}, but the reply before is empty or speaks of an error or a limit."
        return NoAnswer("unscorable", why)
    if said.name == "again" and any(map(states_preference, cases)):
        return NoAnswer(
            "unscorable", f"It said {keyword}, but the reply before names a preference."
        )
    return None
