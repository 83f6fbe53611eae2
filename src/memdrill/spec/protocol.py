"""A protocol: the steps, prompts and waits of a drill, and the measures that it expects."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from memdrill.spec import builtin
from memdrill.spec.actions import (
    Action,
    Ask,
    CleanUp,
    Cross,
    Delete,
    Inspect,
    LoseResponse,
    OpenTab,
    Prepare,
    Retry,
    Save,
    Say,
    Switch,
    Tell,
    Wait,
)
from memdrill.spec.conditions import Acceptance, Ages, Boundary
from memdrill.spec.durations import Seconds
from memdrill.spec.effects import Effect
from memdrill.spec.follow_ups import with_defaults
from memdrill.spec.gaps import InOneConversation
from memdrill.spec.measures import Measure, built_in_protocol, named_measure
from memdrill.spec.model import Model, Name, Text, placeholders, problem, suggestion, unless_stored
from memdrill.spec.protocol_checks import check_protocol
from memdrill.spec.sensitivity import refusal
from memdrill.spec.terms import Delay, FollowUpName, ValueName
from memdrill.spec.yaml_file import Place
from memdrill.text.words import holds

if TYPE_CHECKING:
    from memdrill.spec.driver import Driver
    from memdrill.spec.facts import Fact

__all__ = [
    "Action",
    "Ask",
    "CleanUp",
    "Cross",
    "Delete",
    "Inspect",
    "LoseResponse",
    "OpenTab",
    "PlanKey",
    "Prepare",
    "Protocol",
    "Retry",
    "Save",
    "Say",
    "Step",
    "Switch",
    "Tell",
    "Wait",
]

DEFAULT_DRILL = "correction"
_PLACEHOLDERS = ("subject", "old", "new", "other_subject", "other", "person")
_ASKED_ABOUT = [("{subject}", "{old}"), ("{subject}", "{new}"), ("{other_subject}", "{other}")]
PlanKey = Literal["boundary", "accept", "key_wait", "ages"]


def _template(text: str, known: Sequence[str] = _PLACEHOLDERS) -> str:
    for name in sorted(placeholders(text) - set(known)):
        raise problem((), f"{{{name}}} is an unknown placeholder. {suggestion(name, known)}")
    if reason := refusal(text):
        raise problem((), reason)
    return text


Template = Annotated[Text, AfterValidator(unless_stored(_template))]
FollowUpTemplate = Annotated[
    Text, AfterValidator(unless_stored(lambda text: _template(text, (*_PLACEHOLDERS, "value"))))
]


def _names_in(drill: str) -> list[str]:
    return [measure["name"] for measure in built_in_protocol(drill)["measures"]]


class Step(Model):
    title: Name
    actions: tuple[Annotated[Action, Field(discriminator="do")], ...] = Field(min_length=1)


class Protocol(Model, serialize_by_alias=True):
    name: Name
    about: Text | None = Field(default=None, description="What the drill does, for the report.")
    drill: Name | None = Field(
        default=None, description="The built-in protocol in which measures' names are sought first."
    )
    pool: Text = "preferences"
    repeats: int = Field(default=3, ge=1, le=1000)
    interval: Seconds = 30
    boundary: Boundary | None = Field(default=None, description="What `do: cross` crosses.")
    accept: Acceptance | None = None
    key_wait: Seconds | None = Field(default=None, description="The longest wait for an expiry.")
    ages: Ages = Field(default=(), description="What `age` waits for, from the last teaching.")
    all_together: bool = Field(
        default=False, description="All repeats go together, and the finding is their count."
    )
    disposable_only: bool = Field(default=False, description="It may fill a product's memory.")
    by_search: bool = Field(
        default=False, description="With no model, a search that returns a value gives it."
    )
    prompts: dict[str, Template]
    follow_ups: dict[FollowUpName, FollowUpTemplate] = Field(
        default_factory=dict, description="Other wordings of the follow-up questions."
    )
    steps: tuple[Step, ...] = Field(min_length=1)
    definitions: tuple[
        Annotated[Measure, BeforeValidator(lambda v: v, json_schema_input_type=str | Measure)], ...
    ] = Field(alias="measures", min_length=1)

    @model_validator(mode="before")
    @classmethod
    def _with_built_ins(cls, data: Any) -> Any:
        """Put definitions in the place of measures' names, and take the rules of the `drill`."""
        if not (isinstance(data, dict) and isinstance(data.get("measures"), list | tuple)):
            return data
        drill, known = data.get("drill") or DEFAULT_DRILL, builtin.files("protocol")
        if not isinstance(drill, str) or drill not in known:
            raise problem(("drill",), f"`drill` is not known. {suggestion(str(drill), known)}")
        measures = list(data["measures"])
        for index, name in enumerate(measures):
            try:
                measures[index] = named_measure(name, drill) if isinstance(name, str) else name
            except LookupError as error:
                raise problem(("measures", index), str(error)) from None
        if data.get("drill") and data.get("accept") is None:
            data = {**data, "accept": built_in_protocol(drill).get("accept")}
        if data.get("name") == drill and data.get("measures") == _names_in(drill):
            data = {"about": built_in_protocol(drill)["about"], **data}  # it is an older copy
        return {**data, "measures": measures}

    @model_validator(mode="after")
    @unless_stored
    def _sound(self) -> Self:
        check_protocol(self)
        return self

    @cached_property
    def actions(self) -> list[Action]:
        """Every action in order. An event names its action by an index into this list."""
        return [action for _, action in self.placed()]

    @property
    def scored(self) -> dict[str, Measure]:
        return {measure.name: measure for measure in self.definitions}

    @property
    def measures(self) -> tuple[str, ...]:
        return tuple(self.scored)

    @property
    def uses_other(self) -> bool:
        """Whether each repeat needs a second fact."""
        return self.uses("other", "other_subject")

    def uses(self, *names: str) -> bool:
        """Whether a prompt has one of these placeholders."""
        return any(placeholders(text).intersection(names) for text in self.prompts.values())

    @property
    def templates(self) -> list[str]:
        """Every message that a repeat may send, for `Fact.fill`."""
        follow_ups = (
            text.replace("{subject}", subject).replace("{value}", value)
            for text in self.follow_ups.values()
            for subject, value in _ASKED_ABOUT[: 3 if self.uses_other else 2]
        )
        return list(dict.fromkeys([*self.prompts.values(), *follow_ups]))

    @property
    def asks_closed(self) -> bool:
        """Whether a run's follow-ups are closed questions. Before format 3 they were not."""
        return "direct" in self.follow_ups

    @property
    def asks_tasks(self) -> bool:
        """Whether replies are read for their use of a value, and not as stating a preference."""
        return any(measure.task for measure in self.definitions)

    def placed(self) -> Iterator[tuple[Place, Action]]:
        for i, step in enumerate(self.steps):
            for j, action in enumerate(step.actions):
                yield ("steps", i, "actions", j), action

    def step_number(self, action: int) -> int:
        return [n for n, step in enumerate(self.steps, 1) for _ in step.actions][action]

    @cached_property
    def ids(self) -> dict[str, int]:
        """Each id with its action's index. Of several that imply an id, the first has it."""
        found: dict[str, int] = {}
        for index, action in enumerate(self.actions):
            if action.implied_id and self.stated[index] != ("other",):
                found.setdefault(action.implied_id, index)
        return found | {a.id: index for index, a in enumerate(self.actions) if a.id}

    def index_of(self, id: str) -> int | None:
        return self.ids.get(id)

    @cached_property
    def stated(self) -> list[tuple[ValueName, ...]]:
        """For each action, the values that it tells the product."""
        used = (self.placeholders_in(a) if a.effect.says else () for a in self.actions)
        return [tuple(name for name in get_args(ValueName) if name in names) for names in used]

    def placeholders_in(self, action: Action) -> set[str]:
        return {name for p in action.prompts[:1] for name in placeholders(self.prompts.get(p, ""))}

    @cached_property
    def effects(self) -> list[Effect]:
        """What each action does."""
        own = [replace(a.effect, states=s) for a, s in zip(self.actions, self.stated, strict=True)]
        requests = {index for span in self._expected_losses(own) for index in self._requests(span)}
        own = [replace(e, takes_back=True) if i in requests else e for i, e in enumerate(own)]
        asked = {id for id, index in self.ids.items() if own[index].asks}
        return [replace(e, deletes_question=e.deletes_chat_of in asked) for e in own]

    @cached_property
    def with_gap(self) -> InOneConversation:
        return InOneConversation.of(self)

    def _expected_losses(self, effects: Sequence[Effect]) -> Iterator[range]:
        """The stretches in which a told value is expected to go, though nothing is deleted."""

        def remembers(index: int) -> bool:
            ordinary = effects[index].session != "temporary" and effects[index].account == "taught"
            return ordinary and self.memory_on_at(index)

        for id, verb, value in (p for m in self.definitions for p in m.expectations):
            end, names = self.ids.get(id, 0), {value} if value else {"old", "new"}
            told = [i for i in range(end) if names & set(effects[i].states) and remembers(i)]
            if verb in ("hides", "unlisted") and told and remembers(end):
                span = range(told[-1] + 1, end)
                yield from [] if any(effects[i].deletes_any for i in span) else [span]

    def _requests(self, span: range) -> list[int]:
        """The messages in it that ask to forget: those that name a subject, or else all."""
        says = {i: a for i in span if isinstance(a := self.actions[i], Say) and not self.stated[i]}
        if any(action.takes_back for action in says.values()):
            return []
        unmarked = [index for index, action in says.items() if action.takes_back is None]
        return [index for index in unmarked if self.placeholders_in(says[index])] or unmarked

    def where(self, wanted: Callable[[Effect], object], before: int | None = None) -> list[int]:
        """The indexes of the actions with such an effect."""
        return [index for index, effect in enumerate(self.effects[:before]) if wanted(effect)]

    def memory_on_at(self, index: int) -> bool:
        moved = [a.effect.switches_on for a in self.actions[:index] if a.effect.switches]
        return not moved or bool(moved[-1])

    def write_before(self, index: int) -> int | None:
        """The action whose write a retry at `index` would send again."""
        return max(self.where(lambda effect: effect.writes, index), default=None)

    def delay_after(self, index: int) -> Delay | None:
        return self.effects[index].delay

    def performed(self, gap: int | None) -> list[Effect]:
        """The effects of the actions that a run with this gap, or with none, does not skip."""
        return [e for i, e in enumerate(self.effects) if not (gap and i in self.with_gap.skipped)]

    def messages(
        self, sent: Sequence[Effect], repeats: int, groups: int, gap: int | None, per_message: int
    ) -> int:
        """How many messages these effects come to in a run, with the small talk of its gaps."""
        own = sum(math.ceil(repeats / (per_message if e.batched else 1)) for e in sent)
        return own + (gap * groups * len(self.with_gap.after_gap) if gap else 0)

    def waits(self, interval: float, gap: int | None = None) -> dict[int, float]:
        """The length of each wait, by its index, in a run with this interval."""
        waits = {i: a for i, a in enumerate(self.actions) if isinstance(a, Wait)}
        skipped = self.with_gap.skipped if gap else ()
        return {i: self.seconds(wait, interval) for i, wait in waits.items() if i not in skipped}

    def seconds(self, wait: Wait, interval: float) -> float:
        """The length of a wait. For an age, that is the time from the age before."""
        if wait.age:
            return self.ages[wait.age - 1] - (0, *self.ages)[wait.age - 1]
        return interval if wait.interval is None else wait.interval

    def age_at(self, index: int) -> float | None:
        """The age that the last wait for one, up to this action, waits for."""
        numbers = [a.age for a in self.actions[: index + 1] if isinstance(a, Wait) and a.age]
        return self.ages[numbers[-1] - 1] if numbers else None

    def age_of(self, measure: Measure) -> float | None:
        return self.age_at(max((self.ids[id] for id in measure.expect), default=0))

    def at_ages(self, ages: Sequence[float]) -> "Protocol":
        """This protocol with these ages, and without the steps and measures of any further one."""
        data = self.model_dump(exclude_none=True)
        later = [s for s in data["steps"] if any(a.get("age", 0) > len(ages) for a in s["actions"])]
        gone = {action.get("id") for step in later for action in step["actions"]}
        data["steps"] = [step for step in data["steps"] if step not in later]
        data["measures"] = [
            m for m in data["measures"] if gone.isdisjoint([*m["given"], *m["expect"], *m["needs"]])
        ]
        return Protocol.model_validate(data | {"ages": ages})

    def waits_before(self, driver: "Driver", interval: float) -> Iterator[tuple[str, float, float]]:
        """Each delay that the driver documents, with the shortest wait that follows its change."""
        shortest: dict[Delay, float] = {}
        judged = {"documented", *driver.deletion[-1:]}
        for index, effect in enumerate(self.effects):
            if effect.removes and effect.deletes not in judged:
                continue
            waited = self._wait_after(index, interval)
            if (delay := effect.delay) and waited is not None:
                shortest[delay] = min(waited, shortest.get(delay, waited))
        for delay, waited in shortest.items():
            yield delay, driver.delays.seconds(delay), waited

    def _wait_after(self, index: int, interval: float) -> float | None:
        """The waits until the next question or save. None if there is neither."""
        later = [i for i in self.where(lambda e: e.asks or e.judged_by_store) if i > index]
        waits = (seconds for i, seconds in self.waits(interval).items() if index < i < later[0])
        return sum(waits) if later else None

    def leak(self, fact: "Fact") -> str | None:
        """The prompt in which one of the fact's values stands where it is not meant to."""
        terms = {name: term or "" for name, term in fact}  # it may have no second fact yet
        for index, action in enumerate(self.actions):
            for prompt in action.prompts:
                meant = {terms[name] for name in self.stated[index]}
                text = self.prompts[prompt].format_map(terms)
                secret = () if action.implied_id == "correct" else set(fact.values) - meant
                if any(holds(text, value) for value in secret):
                    return f"the prompt `{prompt}`"
        return None

    def takes(self, key: PlanKey) -> bool:
        """Whether a plan may set this key."""
        if key == "key_wait" and any(isinstance(action, Retry) for action in self.actions):
            return True
        return bool(getattr(self, "accept" if key == "key_wait" else key))

    def frozen(self) -> Self:
        """The protocol as a run keeps it, with the wording of every follow-up."""
        inherited = built_in_protocol(self.drill).get("follow_ups", {}) if self.drill else {}
        return self.model_copy(update={"follow_ups": with_defaults(inherited | self.follow_ups)})

    def conditions(self) -> dict[str, object]:
        """What must agree for two runs to be comparable. Rewording a measure changes none."""
        meaning = {"given", "expect", "control", "code", "leak", "task"}
        return {
            "prompts": self.prompts,
            "steps": [
                action.model_dump(exclude={"interval", "takes_back"}) | {"id": action.role}
                for action in self.actions
            ],
            "expectations": {m.name: m.model_dump(include=meaning) for m in self.definitions},
        }
