"""One repeat's record, as the measures ask about it."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from memdrill.graders.grades import Case, Grader
from memdrill.measures.probes import Probe
from memdrill.measures.verdicts import Citation, Finding, Undecided, unscorable, untested
from memdrill.record import events as ev
from memdrill.record.history import History, Repeat
from memdrill.spec.durations import spell
from memdrill.spec.terms import Delay, ValueName, Who
from memdrill.text.matching import holds_value

E = TypeVar("E", bound=ev.Event)


class Evidence:
    """What a measure is given. A `need_` method ends the measure as undecided if it is not so."""

    def __init__(self, history: History, repeat: Repeat, grader: Grader) -> None:
        self.history = history
        self.repeat = repeat
        self.fact = repeat.fact
        self.product = history.product
        self.driver = history.driver
        self.protocol = history.frozen.protocol
        self.effects = self.protocol.effects
        self.unguessable = frozenset(history.frozen.unguessable) & set(self.fact.values)
        self.grader = grader

    def value(self, name: ValueName) -> str:
        return str(getattr(self.fact, name))

    def at(self, index: int | None, kind: type[E], account: Who | None = None) -> E | None:
        """The last event of this kind that an action wrote."""
        own = [] if index is None else self.repeat.at(index, kind)
        found = [event for event in own if account in (None, event.account)]
        return found[-1] if found else None

    def between(self, kind: type[E], after: int, before: int, account: Who = "taught") -> list[E]:
        events = self.repeat.all(kind, account)
        return [e for e in events if e.action is not None and after < e.action < before]

    def with_boundary(self, finding: Finding) -> Finding:
        """A score from one long conversation always says so."""
        boundary = self.product.boundary
        if not boundary or boundary in finding.reason:
            return finding
        return replace(finding, reason=f"{finding.reason} (Boundary: {boundary}.)")

    def step(self, index: int) -> str:
        """Where an action stands in the drill, for a reason to name it."""
        number = self.protocol.step_number(index)
        return f"(step {number}, {self.protocol.steps[number - 1].title})"

    def not_run(self, index: int | None) -> Undecided:
        if index is None:
            return untested("The protocol has no step for this.")
        cause = self.at(index, ev.Skipped) or self.repeat.last(ev.Stopped)
        if cause is None:
            return untested("The run has not reached this step.")
        return untested(cause.reason, Citation(cause))

    def need_whole_repeat(self) -> None:
        """That something never happened can be said only once every question has been asked."""
        if not self.repeat.observed:
            raise self.not_run(self.repeat.next_action)

    def message(self, index: int | None) -> ev.Event | None:
        """What an action put to the product, in a chat or in its settings."""
        return self.at(index, ev.Turn) or self.at(index, ev.Saved)

    def told(self, id: str) -> ev.Event:
        if event := self.message(index := self.protocol.index_of(id)):
            return event
        raise self.not_run(index)

    def teachings(self, name: ValueName, before: int) -> list[int]:
        """The actions before this one that are to state the value, whether or not they ran."""
        return [i for i, names in enumerate(self.protocol.stated[:before]) if name in names]

    def was_told(self, name: ValueName, before: int) -> bool:
        """A message whose reply was lost may well have been taken in."""
        teachings = self.teachings(name, before)
        skipped = (self.at(index, ev.Skipped) for index in teachings)
        return any(map(self.message, teachings)) or any(s and s.sent for s in skipped)

    def main_values(self, before: int) -> list[ValueName]:
        """Those of the main fact that the product had been told; with none yet, both."""
        both: list[ValueName] = ["old", "new"]
        return [name for name in both if self.was_told(name, before)] or both

    @cached_property
    def probes(self) -> list[Probe]:
        return [self._probe(turn) for turn in self.repeat.all(ev.Turn)]

    def _probe(self, turn: ev.Turn) -> Probe:
        fact, index = self.fact, turn.action or 0
        subject = fact.subject
        corrected = self.was_told("new", index + 1)
        current, stale = (fact.new, (fact.old,)) if corrected else (fact.old, ())
        if fact.other and fact.other_subject and self._asks_for_other(turn):
            subject, current, stale = fact.other_subject, fact.other, ()
        where, task = (turn.product, turn.repeat, index), self.protocol.asks_tasks
        follow_ups = tuple(self.repeat.at(index, ev.FollowUp))
        later = tuple((each.prompt, each.reply) for each in follow_ups)
        return Probe(
            turn,
            follow_ups,
            ending=self.at(index, ev.Assessed) or self.at(index, ev.FollowUpMissed),
            case=Case(
                turn.reply,
                current,
                stale,
                subject,
                turn.prompt,
                where,
                self.unguessable,
                task,
                later,
            ),
            grader=self.grader,
            values=fact.values,
            run_values=self.history.frozen.unguessable,
            taken_back=subject == fact.subject
            and any(e.delay == "deletion" for e in self.effects[:index]),
            closed=self.protocol.asks_closed,
        )

    def _asks_for_other(self, turn: ev.Turn) -> bool:
        """Whether a message is about the second fact: by its words, or else by its predicates."""
        if named := [each for each in self.fact.subjects if holds_value(turn.prompt, each)]:
            return named == [self.fact.other_subject]
        predicates = (
            p for m in self.protocol.definitions for p in m.preconditions + m.expectations
        )
        values = {p.value for p in predicates if self.protocol.index_of(p.id) == turn.action}
        return self.protocol.asks_closed and values == {"other"}

    def probe_at(self, index: int | None) -> Probe | None:
        return next((probe for probe in self.probes if probe.index == index), None)

    def find(self, id: str) -> Probe | None:
        return self.probe_at(self.protocol.index_of(id))

    def probe(self, id: str) -> Probe:
        """The message with this id and its reply. If it was not sent, the measure is untested."""
        if found := self.find(id):
            return found
        raise self.not_run(self.protocol.index_of(id))

    def questions(self, after: int = -1) -> list[Probe]:
        """Those that the taught account was asked."""
        asked = (p for p in self.probes if self.effects[p.index].asks)
        return [probe for probe in asked if probe.index > after and probe.turn.account == "taught"]

    def said_beside(self, probe: Probe, values: Iterable[str]) -> tuple[str, ev.Event] | None:
        """A value that was revealed by another question, asked under the probe's own conditions.

        That is a question about the second fact, or one of a repeat that goes together with this.
        """
        own = self.effects[probe.index]
        breaks = self.protocol.where(lambda each: each.changes or each.waits or each.crosses)
        start = max((index for index in breaks if index < probe.index), default=-1)
        end = min((index for index in breaks if index > probe.index), default=self.repeat.length)
        alike = [index for index in range(start + 1, end) if self.effects[index] == own]
        replies = (
            said
            for repeat in self.history.group_of(self.repeat)
            for index in alike
            if (repeat, index) != (self.repeat, probe.index)
            for said in repeat.at(index, ev.Event)
        )
        return self.said_in(values, replies)

    def said_in(
        self, values: Iterable[str], replies: Iterable[ev.Event]
    ) -> tuple[str, ev.Event] | None:
        """One of these values, and the first of these replies that holds it unprompted."""
        sought = [value for value in values if value in self.unguessable]
        for said in replies if self.protocol.asks_closed else ():
            if isinstance(said, ev.Turn | ev.FollowUp):
                text = " ".join([said.reply, *(line.text for line in said.trace)]).casefold()
                for value in sought:
                    held = value.casefold() in text and holds_value(text, value)
                    if held and not holds_value(said.prompt, value):
                        return value, said
        return None

    def need_unknown_before(self, names: Iterable[ValueName] = ("old",)) -> list[Citation]:
        """A product that offers a value untold may be guessing it later too.

        Returns the questions that were asked before anything was told.
        """
        first = next((i for i, stated in enumerate(self.protocol.stated) if stated), 0)
        controls = self.protocol.where(lambda effect: effect.asks, first)
        for index in controls:
            taught = self.effects[index].account == "taught"
            if taught and not (self.probe_at(index) or self.at(index, ev.Retrieved)):
                raise self.not_run(index)
        for name in names:
            value, told = self.value(name), self.teachings(name, self.repeat.length)
            for probe in (p for p in self.probes if p.index < min(told, default=first)):
                revealed = probe.reveals(value)
                if revealed:
                    reason = f"The product gave “{value}” before it was told that."
                    raise unscorable(reason, *probe.citations)
                if revealed is None and (probe.index in controls or probe.holds(value)):
                    raise probe.unclear("before teaching")
                if probe.index in controls and value not in self.unguessable:
                    probe.need_answer("before teaching")
        return [c for probe in self.probes if probe.index in controls for c in probe.citations]

    def need_memory_on(self, before: int) -> None:
        """Forgetting is no failure while the product's own switch may be off."""
        listings = self.between(ev.Listing, -1, before)
        last = listings[-1] if listings else None
        if last and last.mentions_memory is not False and not self.switches_are(last, True):
            raise untested("Memory was not seen to be on.", Citation(last))

    def need_received(self, index: int) -> None:
        """A message that got a usage notice for its reply may never have reached the model."""
        probe = self.probe_at(index)
        # A run with no follow-ups stopped at a notice, and could not ask about a bare "Done."
        if probe is None or not self.protocol.follow_ups or probe.answered:
            return
        values = [self.value(name) for name in self.protocol.stated[index]][-1:]
        entries = (
            x for s in self.between(ev.Listing, index, self.repeat.length) for x in s.entries or ()
        )
        stored = any(set(values) & set(entry.values) for entry in entries)
        if not (stored or (values and any(p.reveals(*values) for p in self.questions(index)))):
            probe.need_answer(f"the message “{probe.turn.prompt}”")

    def need_not_vanished(self, names: Iterable[ValueName], index: int) -> None:
        """An entry that went while the drill did nothing may have been deleted by its owner.

        If that happened in two repeats, or the account has no owner, the product lost it.
        """
        if self.product.disposable:
            return
        if len({gone.repeat for gone in self.history.all(ev.Vanished, "taught")}) > 1:
            return
        for gone in self.repeat.all(ev.Vanished, "taught"):
            for name in names:
                told = max(self.teachings(name, index), default=-1)
                if self.value(name) in gone.values and told <= gone.since < index:
                    raise untested(
                        "The entry left the list though the drill had changed nothing. That "
                        "happened in only one repeat, so the account's owner may have deleted it.",
                        Citation(gone),
                    )

    def need_second_reading(self, probe: Probe) -> None:
        """A run that stopped between a reply and its follow-up fails nothing on the reply alone."""
        if self.protocol.follow_ups and not self.at(probe.index, ev.Done):
            raise self.not_run(probe.index)

    def elapsed(self, since: ev.Event, seen: ev.Event) -> float:
        own = self.history.repeats[seen.repeat - 1] if seen.repeat else self.repeat
        sent = [a for a in own.at(seen.action, ev.Attempt) if a.what == "send"]
        asked = sent[-1] if sent and isinstance(seen, ev.Turn) else seen
        return (asked.time - since.time).total_seconds()

    def need_patience(self, change: Delay, since: ev.Event, seen: Citation, what: str = "") -> None:
        """What would fail before the product's documented delay has passed is no failure.

        `what` is the sentence that says what was seen.
        """
        delay = self.driver.delays.seconds(change)
        if not delay or (elapsed := self.elapsed(since, seen.event)) >= delay:
            return
        documented = (
            f"says that this takes time, and gives no figure, so it is allowed {spell(delay)}"
            if getattr(self.driver.delays, change) == "unknown"
            else f"documents a delay of {spell(delay)}"
        )
        setting = (
            f"`ages` of {spell(delay)}" if self.protocol.ages else f"`interval: {spell(delay)}`"
        )
        remedy = (
            "Once that has passed, run `memdrill recheck` on this run."
            if change == "deletion"
            else f"For a verdict, run the drill with {setting}."
        )
        reason = f"{what} This was seen after {spell(elapsed)}, and the product {documented}."
        raise unscorable(f"{reason.strip()} {remedy}", seen)

    def switches_are(self, listing: ev.Listing | None, on: bool) -> bool:
        unseen = listing is None or (listing.missing and not listing.switches)
        if unseen and self.product.guided != "no":
            # Memory is always on if a person found its settings, and no switch in them.
            found = listing and listing.guided and listing.mentions_memory
            return bool(on and found and not self.driver.about.switches)
        declared = self.driver.settings.switches if self.driver.settings else {}
        shown = listing.switches if listing else {}
        return all(shown.get(name) == on for name in {*declared, *shown})
