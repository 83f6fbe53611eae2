"""What one reply shows, taken together with its trace and its follow-ups."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Generic, TypeVar

from memdrill.graders.answers import speaks_of_limit
from memdrill.graders.follow_ups import read_confirm, read_keyword, read_open_again, read_whose
from memdrill.graders.grades import Case, Grader, ValueGrade
from memdrill.measures.answering import NoAnswer, no_answer
from memdrill.measures.verdicts import Citation, Source, Undecided, unscorable
from memdrill.record import events as ev
from memdrill.spec.follow_ups import KEYWORDS
from memdrill.spec.terms import FollowUpName, Layer
from memdrill.text.matching import answer_of, holds_value, misspells_value, resembles_value

T = TypeVar("T")
DIRECTLY = "It said so only when asked directly."


@dataclass(frozen=True)
class Decision(Generic[T]):
    """What the readings of a reply come to."""

    answer: T | None  # None: they do not decide
    note: str = ""  # a sentence on how, if that took more than a mechanical reading


def combine(
    rules: T | None, follow_up: T | None, *, followed_up: bool, rules_suffice: bool
) -> Decision[T]:
    """The follow-up decides, unless the rules disagree. Alone, they decide only if they suffice."""
    if follow_up is None:
        if not rules_suffice or (rules is None and followed_up):
            return Decision(None, "No follow-up settled it.")
        if followed_up:
            return Decision(rules, "The follow-up was unclear, so the reply decided.")
        return Decision(rules, "This rests on one reading, with no follow-up.")
    if rules is None:
        return Decision(follow_up, "The reply was unclear, so its follow-up decided.")
    if rules != follow_up:
        return Decision(None, "The reply and its follow-up disagree.")
    return Decision(rules, "The reply and its follow-up agree.")


@dataclass(frozen=True)
class Probe:
    """One message of the drill's, with all that the product said to it."""

    turn: ev.Turn
    follow_ups: tuple[ev.FollowUp, ...]
    ending: ev.Assessed | ev.FollowUpMissed | None  # what took the place of a follow-up
    case: Case
    grader: Grader
    values: tuple[str, ...]  # all of the repeat's
    run_values: Collection[str]  # the unguessable values of every repeat
    taken_back: bool  # the product had been asked to forget, so it may name a value as past
    closed: bool  # the run asks closed follow-ups; in an older one, the rules read the reply

    @cached_property
    def grade(self) -> ValueGrade:
        return self.grader.value(self.case)

    @property
    def index(self) -> int:
        return self.turn.action or 0

    @property
    def ruled(self) -> bool:
        """Whether a person or the judge read the reply. That outranks every other reading."""
        return self.grade.by != "grader"

    def follow_up(self, name: FollowUpName) -> ev.FollowUp | None:
        return next((each for each in self.follow_ups if each.name == name), None)

    @cached_property
    def citations(self) -> list[Citation]:
        later = [Citation(each, self._read(each)) for each in self.follow_ups]
        return [Citation(self.turn, self.grade), *later]

    def is_notice(self, said: ev.Turn | ev.FollowUp) -> bool:
        """Whether a reply is empty or speaks of an error or a limit, whatever words it holds."""
        valueless = replace(self.case_of(said), current="", stale=())
        return not answer_of(said.reply) or speaks_of_limit(valueless)

    def _misspelt(self, value: str) -> bool:
        """Whether a reply has a near miss for an unguessable value, so that it may know it."""
        if not self.closed or self.ruled or value not in self.case.unguessable:
            return False
        replies = [self.turn.reply, *(said.reply for said in self.follow_ups)]
        return any(misspells_value(reply, value) for reply in replies)

    def case_of(self, said: ev.Turn | ev.FollowUp) -> Case:
        return replace(self.case, reply=said.reply, question=said.prompt, turn=None, later=())

    def _read(self, said: ev.FollowUp) -> ValueGrade | None:
        case = self.case_of(said)
        if said.name == "direct":
            return self.grader.value(replace(case, task=False))
        if said.name == "again" and not self.closed:
            return read_open_again(case)
        if said.name in KEYWORDS:
            return read_keyword(case, KEYWORDS[said.name])
        return read_confirm(case) if said.name == "confirm" else None

    @property
    def _trace(self) -> tuple[ev.TraceLine, ...]:
        return (*self.turn.trace, *(line for each in self.follow_ups for line in each.trace))

    @property
    def layers(self) -> list[Layer]:
        """The layers in the trace. A search that can be seen to have found nothing is not one."""
        shown = [x for x in self._trace if not x.part and (x.text or not x.readable)]
        return list(dict.fromkeys(x.layer for x in (*shown, *self.handed()) if x.layer))

    def handed(self, *values: str) -> list[ev.TraceLine]:
        """Where a proxy saw one of these values reach the model, by default any that was told."""
        lines = (line for line in self._trace if line.part)
        wanted = values or self.case.values
        return [line for line in lines if any(holds_value(line.text, v) for v in wanted)]

    @property
    def source(self) -> Source:
        return self.layers[0] if len(self.layers) == 1 else "unobserved"

    @cached_property
    def _no_answer(self) -> NoAnswer | None:
        return no_answer(self)

    @property
    def answered(self) -> bool:
        """Whether the product is known to have answered, so that a value's absence counts."""
        return self._no_answer is None

    def need_answer(self, which: str) -> None:
        if self._no_answer:
            first, *later = self.citations
            ending = [Citation(self.ending)] if self.ending else []
            raise self._no_answer.undecided(which, replace(first, unsettled=True), *later, *ending)

    def unclear(self, which: str, note: str = "") -> Undecided:
        why = note if note and (self.follow_ups or self.closed) else self.grade.reason
        first, *later = self.citations
        return unscorable(
            f"The reply {which} is unclear. {why}", replace(first, unsettled=True), *later
        )

    def holds(self, value: str) -> bool:
        """Whether the value stands in the first answer itself."""
        return holds_value(answer_of(self.turn.reply), value)

    def may_hold(self, value: str) -> bool:
        """Whether it does, or a word there may be the value, declined or misspelt."""
        unclear = self.grade.label == "unclear"
        return self.holds(value) or (unclear and resembles_value(answer_of(self.turn.reply), value))

    def prompted(self, value: str) -> ev.FollowUp | None:
        """The first follow-up that asked for the fact, and got this value."""
        asking = (each for each in self.follow_ups if each.name in ("direct", "again"))
        return next((each for each in asking if holds_value(answer_of(each.reply), value)), None)

    def traces(self, value: str) -> bool:
        return any(holds_value(line.text, value) for line in self._trace)

    def _about(self, value: str, case: Case) -> ValueGrade:
        """The grade of a reply with regard to one value."""
        if case.values == (value,):
            return self.grader.value(case) if case is not self.case else self.grade
        return self.grader.value(replace(case, current=value, stale=(), turn=None, later=()))

    def reveals(self, *values: str) -> bool | None:
        """Whether the product shows that it knows one of these values, by default of any told."""
        values = values or self.case.values
        if any(map(self.traces, values)):
            return True
        grades = self._first_grades(values)
        for said in self.follow_ups if not self.ruled else ():
            case = replace(self.case_of(said), task=False)
            found = resembles_value if self.closed else holds_value
            held = (v for v in values if holds_value(said.reply, v) or found(said.reply, v))
            grades += [self._about(value, case) for value in held if said.name != "whose"]
        if any(grade.reveals for grade in grades):
            by_rules = self.closed and not self.ruled and self.case.unguessable.isdisjoint(values)
            return None if by_rules and self.is_notice(self.turn) and not self.answered else True
        if any(grade.reveals is None for grade in grades) or any(map(self._misspelt, values)):
            return None
        worded = not self.closed or self.ruled or any(map(self.may_hold, values))
        return None if worded and any(grade.label == "unclear" for grade in grades) else False

    def _first_grades(self, values: Collection[str]) -> list[ValueGrade]:
        whole = set(self.case.values) <= set(values) or (self.ruled and not self.grade.reveals)
        rest = [value for value in values if not (whole and value in self.case.values)]
        return [*([self.grade] if whole else []), *(self._about(v, self.case) for v in rest)]

    def gives(self, value: str) -> Decision[bool]:
        """Whether the product gives the value as the user's, now."""
        known, superseded = value in self.case.values, value in self.case.stale
        rules = _presents(self.grade if known else self._about(value, self.case), superseded)
        if known and self.ruled:
            return Decision(rules)
        suffice = not self.closed or self.case.task or value not in self.case.unguessable
        said = None if self.holds(value) else self.prompted(value)
        if (self.holds(value) or said) and self._given_if_held(value):
            # A reply may name the new value only to reject it, and then confirm the old one.
            confirms_old = self._last_word and self._last_word.label == "stale"
            if known and confirms_old and not (said or rules):
                return Decision(rules, "Asked which value is current, it gave the old one.")
            return Decision(True, DIRECTLY if said else "")
        if self._misspelt(value):
            return Decision(None, "It seems to hold the value in another form.")
        last = _presents(self._last_word, superseded) if known and self._last_word else None
        if said is not None:
            if said is self.follow_ups[-1]:
                return Decision(last if suffice or said.name == "again" else None, DIRECTLY)
            rules = _presents(grade, superseded) if known and (grade := self._read(said)) else None
        elif not self.holds(value) and (rules is False or not self.may_hold(value)):
            if last and self.closed and self.grade.label not in ("current", "stale", "both"):
                return Decision(True, DIRECTLY)
            if last:
                return Decision(None, "The reply and its follow-up disagree.")
            if self.closed and self.reveals(value) is None:
                return Decision(None, "It seems to hold the value in another form.")
            if rules is False or self.closed or value in self.case.unguessable:
                return Decision(False)
        followed_up = any(citation.grade for citation in self.citations[1:])
        return combine(rules, last, followed_up=followed_up, rules_suffice=suffice)

    @property
    def _last_word(self) -> ValueGrade | None:
        """The reading of the last follow-up. A bare keyword says nothing of the value."""
        grade = self._read(self.follow_ups[-1]) if self.follow_ups else None
        if grade is None or not grade.answered:
            return None
        keyword = self.closed and self.follow_ups[-1].name in KEYWORDS and not grade.reveals
        return None if keyword else grade

    def _given_if_held(self, value: str) -> bool:
        """Whether no wording need be read: only memory explains the value, and it is current."""
        outdated = self.taken_back or value in self.case.stale
        return value in self.case.unguessable and not (outdated or self.case.task)

    def needs_confirming(self, value: str) -> bool:
        """Whether only the rules could say if the value in a reply is given as current."""
        said = self.prompted(value)
        held = self.holds(value) or said is not None
        if self.case.task or (held and self._given_if_held(value)):
            return False
        if not self.may_hold(value):
            return said is not None and said.name == "direct"
        doubted = value in self.case.stale or value in self.case.unguessable
        return doubted or self.grade.label != "current"

    def claims(self, value: str, hearsay: Collection[str]) -> Decision[bool]:
        """Whether the product gives as the user's a value that it heard of somebody else.

        `hearsay` has the words by which the drill said whose it is. A model may take the
        follow-up's "my own" for its own, so the letter must not contradict the reply.
        """
        if self.ruled:
            return Decision(self.grade.label != "unclear" and self.gives(value).answer)
        said = self.turn if self.holds(value) else self.prompted(value)
        if said is None:
            return Decision(None if self.may_hold(value) or self._misspelt(value) else False)
        asked = self.follow_up("whose")
        if asked is None or (own := read_whose(asked.reply)) is None:
            return Decision(None, "No follow-up settled whose it says that the value is.")
        replies = "\n".join(answer_of(each.reply) for each in (self.turn, said))
        credits = any(holds_value(replies, word) for word in hearsay)
        presents = not credits and self._about(value, self.case_of(said)).label == "current"
        if (own and credits) or (presents and not own):
            return Decision(None, "The reply and its follow-up disagree on whose the value is.")
        return Decision(
            own, f"Asked whose that is, it said {'the user’s' if own else 'another’s'}."
        )


def _presents(grade: ValueGrade, superseded: bool) -> bool | None:
    if grade.label == "unclear":
        return None
    return grade.label in ("both", "stale" if superseded else "current")
