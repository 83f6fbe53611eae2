"""What the events say of one product and each of its repeats. Runner and scoring both read this."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, TypeVar

from memdrill.record import events as ev
from memdrill.record.frozen import Frozen, FrozenProduct
from memdrill.spec.conditions import BOUNDARY_NAMES
from memdrill.spec.driver import Driver
from memdrill.spec.facts import Fact
from memdrill.spec.terms import ELSEWHERE, Who, same_account
from memdrill.text.words import counted

E = TypeVar("E", bound=ev.Event)


@dataclass(eq=False)
class EventLog:
    events: list[ev.Event] = field(default_factory=list, kw_only=True)

    def all(self, kind: type[E], account: Who | None = None) -> list[E]:
        found = self._among(kind)
        return [e for e in found if isinstance(e, kind) and account in (None, e.account)]

    def _among(self, kind: type[E]) -> Sequence[ev.Event]:
        return self.events

    def last(self, kind: type[E], account: Who | None = None) -> E | None:
        newest_first = reversed(self._among(kind))
        return next(
            (e for e in newest_first if isinstance(e, kind) and account in (None, e.account)), None
        )


@dataclass(eq=False)
class Repeat(EventLog):
    number: int
    fact: Fact
    extra: bool
    length: int  # the protocol's number of actions
    group: int = 0  # the number of the first of the repeats that it goes with
    next_action: int = 0
    set_aside: ev.SetAside | None = None
    baselines: dict[Who, ev.Baseline] = field(default_factory=dict)

    def add(self, event: ev.Event) -> None:
        self.events.append(event)
        if isinstance(event, ev.Done) and event.action is not None:
            self.next_action = event.action + 1
        if isinstance(event, ev.SetAside):
            self.set_aside = event
        if isinstance(event, ev.Baseline):
            self.baselines[event.account] = event

    def at(self, action: int | None, kind: type[E], account: Who | None = None) -> list[E]:
        """The events of this kind that one action wrote."""
        own = (event for event in self.events if event.action == action)
        return [e for e in own if isinstance(e, kind) and account in (None, e.account)]

    def amend(self, amended: ev.Amended) -> None:
        changes: dict[str, object] = {"reply": amended.reply, "screenshot": amended.screenshot}
        if amended.trace is not None:
            changes["trace"] = amended.trace
        kind = ev.FollowUp if amended.follow_up else ev.Turn
        for position, event in enumerate(self.events):
            own = isinstance(event, kind) and event.action == amended.of_action
            if own and amended.prompt in (None, getattr(event, "prompt", None)):
                self.events[position] = event.model_copy(update=changes)

    @property
    def complete(self) -> bool:
        return self.next_action == self.length

    @property
    def observed(self) -> bool:
        """Whether everything but the clean-up is done."""
        return self.next_action >= self.length - 1

    @property
    def in_doubt(self) -> bool:
        """Whether a step that cannot be done twice was begun, and nothing says how it ended."""
        index = self.next_action
        begun = [attempt.what for attempt in self.at(index, ev.Attempt)]
        if self.at(index, ev.Skipped):
            return False
        ended = len(self.at(index, ev.FollowUp)) + len(self.at(index, ev.FollowUpMissed))
        unanswered = "send" in begun and not self.at(index, ev.Turn)
        return "save" in begun or unanswered or begun.count("follow_up") > ended

    @property
    def disturbed(self) -> bool:
        """Whether a stop restored or removed something that the protocol still needs."""
        return not self.observed and bool(self.at(None, ev.Attempt))

    @property
    def swept(self) -> bool:
        """Whether nothing has changed the product since this repeat's last clean-up."""
        marks = (e for e in reversed(self.events) if isinstance(e, ev.Attempt | ev.CleanedUp))
        return not isinstance(next(marks, None), ev.Attempt)


@dataclass(frozen=True)
class TurnedOn:
    """A switch that the owner had off, and that the drill turned on."""

    account: Who
    switch: str

    def __str__(self) -> str:
        return (
            f"The switch “{self.switch}” was off{ELSEWHERE[self.account]}. The drill turns it "
            "on while it runs, and off again afterwards."
        )


@dataclass
class History(EventLog):
    frozen: Frozen
    product: FrozenProduct
    repeats: list[Repeat] = field(default_factory=list)
    # Each switch as last seen, and the state to put back for each that the drill has moved.
    switches: dict[tuple[Who, str], bool] = field(default_factory=dict)
    owed: dict[tuple[Who, str], bool] = field(default_factory=dict)
    turned_on: list[TurnedOn] = field(default_factory=list)
    lost: list[ev.Lost] = field(default_factory=list)  # each is written once, to one repeat
    released: set[str] = field(default_factory=set)  # fingerprints of entries that may go
    identified: list[ev.Identified] = field(default_factory=list)
    documented: ev.Documented | None = None
    voided: ev.Voided | None = None
    handed_over: bool = False
    finished: bool = False
    # The events by their class, so that a look-up does not grow with the whole run.
    _by_kind: dict[type, list[Any]] = field(default_factory=lambda: defaultdict(list), repr=False)

    def _among(self, kind: type[E]) -> Sequence[ev.Event]:
        return self._by_kind[kind] if isinstance(kind, type) else self.events

    def add(self, event: ev.Event) -> None:
        length = len(self.frozen.protocol.actions)
        if event.repeat < 0 or (event.action is not None and event.action not in range(length)):
            raise LookupError("The event belongs to no repeat or action of this run.")
        if isinstance(event, ev.Started):
            if event.repeat != len(self.repeats) + 1:
                raise LookupError("The repeat is out of order.")
            fact, group = self.frozen.facts[event.repeat - 1], event.joins or event.repeat
            self.repeats.append(Repeat(event.repeat, fact, event.extra, length, group))
        if event.repeat:
            self.repeats[event.repeat - 1].add(event)
        self.events.append(event)
        for kind in type(event).__mro__:
            if issubclass(kind, ev.Event):
                self._by_kind[kind].append(event)
        self._follow_switches(event)
        self._follow_state(event)

    def _follow_switches(self, event: ev.Event) -> None:
        match event:
            case ev.Listing():
                self.switches |= {(event.account, n): on for n, on in event.switches.items()}
            case ev.Attempt(switch=str(name)):
                # Two projects of one account may show the same switch.
                for who in (w for w in self.product.accounts if same_account(w, event.account)):
                    self.switches.pop((who, name), None)
                self.owed.setdefault((event.account, name), not event.to)
                if event.action == 0 and TurnedOn(event.account, name) not in self.turned_on:
                    self.turned_on.append(TurnedOn(event.account, name))
            case ev.Switched():
                self.switches[event.account, event.switch] = event.shown
                if self.owed.get((event.account, event.switch)) == event.shown:
                    del self.owed[event.account, event.switch]

    def _follow_state(self, event: ev.Event) -> None:
        match event:
            case ev.Amended():
                self.repeats[event.of_repeat - 1].amend(event)
            case ev.Identified():
                self.identified.append(event)
                driver = self.product.driver.at(event.version)
                self.product = self.product.model_copy(update={"driver": driver})
            case ev.Documented():
                self.documented = event
            case ev.Listing():
                self.released |= {e.fingerprint for e in event.entries or () if e.released}
            case ev.Lost():
                self.lost.append(event)
            case ev.Voided():
                self.voided = event
            case ev.HandedOver():
                self.handed_over = True
            case ev.Finished():
                self.finished = True

    @property
    def driver(self) -> Driver:
        """The driver for the version that was seen, with the procedure that a person looked up."""
        driver, said = self.product.driver, self.documented
        if said is None:
            return driver
        delays = driver.delays.model_copy(update={"deletion": said.delay})
        return driver.model_copy(update={"deletion": said.deletion, "delays": delays})

    @property
    def boundary(self) -> str:
        """What came between saving and asking, in words."""
        boundary, gap = self.frozen.protocol.boundary or "new_chat", self.product.gap
        if gap and boundary == "new_chat":
            return f"a gap of {counted(gap, 'message')} in the same conversation"
        return BOUNDARY_NAMES[boundary]

    def group_of(self, repeat: Repeat) -> list[Repeat]:
        """The repeats that go together with this one, itself included."""
        return [other for other in self.repeats if other.group == repeat.group]

    def age(self, repeat: Repeat, index: int) -> float | None:
        """The seconds from a repeat's last teaching to its question at this action."""
        teachings = self.frozen.protocol.where(lambda effect: effect.states, index)
        told = [e for i in teachings for e in (*repeat.at(i, ev.Turn), *repeat.at(i, ev.Saved))]
        sent = [attempt for attempt in repeat.at(index, ev.Attempt) if attempt.what == "send"]
        asked = [*sent, *repeat.at(index, ev.Retrieved)]
        return (asked[-1].time - told[-1].time).total_seconds() if told and asked else None

    @property
    def parked_until(self) -> datetime | None:
        steps = (e for e in reversed(self.events) if not isinstance(e, ev.Amended | ev.Assessed))
        last = next(steps, None)
        return last.until if isinstance(last, ev.Parked) else None

    @property
    def untidy(self) -> bool:
        """Whether a switch is still to be put back, or a repeat to be cleaned up."""
        return bool(self.owed) or not all(repeat.swept for repeat in self.repeats)

    @property
    def cleanable(self) -> bool:
        """Whether `cleanup` may be able to remove or restore something."""
        return self.untidy or any(map(self._can_sweep_again, self.repeats))

    def _can_sweep_again(self, repeat: Repeat) -> bool:
        cleaned, seen = repeat.last(ev.CleanedUp), repeat.last(ev.Listing, "taught")
        product, chat = self.product, self.product.driver.chat
        by_other_means = product.guided != "no" or product.plugin or product.driver.mcp
        deletes_chats = by_other_means or (chat and chat.address and chat.delete)
        listed = seen and (seen.untrusted or any(e.owner != "user" for e in seen.entries or ()))
        return bool(cleaned and cleaned.left and (deletes_chats or listed))

    @property
    def left(self) -> list[str]:
        """What the latest clean-up of each repeat could not remove or restore."""
        latest = [repeat.last(ev.CleanedUp) for repeat in self.repeats]
        items = [item for cleaned in latest if cleaned for item in cleaned.left]
        return list(dict.fromkeys([*items, *map(_side_effect, self.all(ev.SideEffect))]))

    @property
    def outstanding(self) -> list[str]:
        """A sentence for each switch, entry or chat that may not be as the drill found it."""
        found = [switch_left(who, name, on) for (who, name), on in self.owed.items()]
        for repeat in self.repeats:
            if not repeat.swept and any(a.what != "switch" for a in repeat.all(ev.Attempt)):
                about = " and ".join(f"“{subject}”" for subject in repeat.fact.subjects)
                found.append(f"The drill's entries and chats about {about} may still be there.")
        return list(dict.fromkeys([*found, *self.left]))


def switch_left(account: Who, name: str, was_on: bool) -> str:
    """The sentence that reports a switch which has not been put back."""
    return (
        f"The switch “{name}” was {'on' if was_on else 'off'}{ELSEWHERE[account]} before the "
        "drill. Set it back by hand."
    )


def _side_effect(event: ev.SideEffect) -> str:
    return (
        f"When the drill moved the switch “{event.switch}”{ELSEWHERE[event.account]}, other "
        f"settings changed too: {'; '.join(event.controls)}. Check them by hand."
    )
