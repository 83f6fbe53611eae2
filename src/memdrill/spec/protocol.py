"""A protocol: the steps, prompts and waits of a drill, and the measures that it expects."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from memdrill.spec.durations import Seconds
from memdrill.spec.measures import MEASURES, STAGE_ROLES, Role, Session, Stage, Who
from memdrill.spec.model import Model, Name, Text, placeholders, problem, suggestion
from memdrill.spec.sensitivity import refusal
from memdrill.spec.yaml_file import Place


def _template(text: str) -> str:
    if not placeholders(text) <= {"subject", "old", "new"}:
        raise ValueError("has an unknown placeholder. Use {subject}, {old} or {new}")
    if reason := refusal(text):
        raise problem((), reason)
    return text


Template = Annotated[Text, AfterValidator(_template)]


class Prepare(Model):
    """Note version, model, settings and what is already there; turn memory on."""

    do: Literal["prepare"]


class Ask(Model):
    do: Literal["ask"]
    prompt: Text
    role: Role | None = None
    session: Session = "fresh"
    account: Who = "taught"


class Tell(Model):
    """Teach or correct the fact: in a fresh chat, or in settings if the product learns there."""

    do: Literal["teach", "correct"]
    prompt: Text
    entry: Text

    @property
    def role(self) -> Role:
        return self.do


class Inspect(Model):
    do: Literal["inspect"]


class Wait(Model):
    do: Literal["wait"]
    interval: Seconds | None = None


class OpenTab(Model):
    do: Literal["open_tab"]


class Switch(Model):
    do: Literal["switch"]
    to: Literal["on", "off"]


class Delete(Model):
    do: Literal["delete"]
    stage: Stage


class CleanUp(Model):
    do: Literal["clean_up"]


Action = Prepare | Ask | Tell | Inspect | Wait | OpenTab | Switch | Delete | CleanUp


class Step(Model):
    title: Name
    actions: tuple[Annotated[Action, Field(discriminator="do")], ...] = Field(min_length=1)


class Protocol(Model):
    name: Name
    pool: Text = "preferences"
    repeats: int = Field(default=3, ge=1, le=1000)
    interval: Seconds = 30
    prompts: dict[str, Template]
    steps: tuple[Step, ...] = Field(min_length=1)
    measures: tuple[str, ...] = Field(min_length=1)

    @cached_property
    def actions(self) -> list[Action]:
        """Every action in order. An event names its action by an index into this list."""
        return [action for _, action in self.placed()]

    def placed(self) -> Iterator[tuple[Place, Action]]:
        for i, step in enumerate(self.steps):
            for j, action in enumerate(step.actions):
                yield ("steps", i, "actions", j), action

    def step_number(self, action: int) -> int:
        return [n for n, step in enumerate(self.steps, 1) for _ in step.actions][action]

    def index_of(self, role: Role) -> int | None:
        roles = [getattr(action, "role", None) for action in self.actions]
        return roles.index(role) if role in roles else None

    @model_validator(mode="after")
    def _sound(self) -> Self:
        _check_frame(self)
        for index, (place, action) in enumerate(self.placed()):
            if isinstance(action, Ask | Tell):
                _check_prompts(self, place, action)
                if action.role and self.index_of(action.role) != index:
                    raise problem(place, f"`{action.role}` comes twice. Keep one of them.")
            if isinstance(action, Ask):
                _check_session(place, action, self.actions[:index])
                _check_role(place, action, self.actions[:index])
        for index, name in enumerate(self.measures):
            _check_measure(self, ("measures", index), name)
        return self


def _check_frame(protocol: Protocol) -> None:
    kinds = [action.do for action in protocol.actions]
    frame = [kind for kind in kinds if kind in ("prepare", "clean_up")]
    if not frame == [kinds[0], kinds[-1]] == ["prepare", "clean_up"]:
        raise problem(
            ("steps",), "start with `do: prepare` and end with `do: clean_up`, once each."
        )


def _check_prompts(protocol: Protocol, place: Place, action: Ask | Tell) -> None:
    needed = {"ask": set(), "teach": {"old"}, "correct": {"new"}}[action.do]
    barred = {"ask": {"old", "new"}, "teach": {"new"}, "correct": set()}[action.do]
    for key in ("prompt", "entry") if isinstance(action, Tell) else ("prompt",):
        name = getattr(action, key)
        if name not in protocol.prompts:
            hint = suggestion(name, protocol.prompts)
            raise problem((*place, key), f"`prompts` has nothing of this name. {hint}")
        used = placeholders(protocol.prompts[name])
        for value in sorted(used & barred):
            raise problem(
                ("prompts", name),
                f"`{name}` leaks its answer: a product could repeat {{{value}}} with no memory "
                "at all. Take the placeholder out.",
            )
        for value in needed - used:
            raise problem(("prompts", name), f"`{name}` must state the value. Add {{{value}}}.")


def _check_session(place: Place, ask: Ask, before: list[Action]) -> None:
    if ask.session != "fresh" and ask.account == "control":
        raise problem(place, "the control is asked in fresh sessions only. Remove `session`.")
    if ask.session == "tab" and not any(isinstance(action, OpenTab) for action in before):
        raise problem(place, "no tab is open yet. Put `do: open_tab` before this.")
    if ask.session == "same":
        chat = [a for a in before if isinstance(a, Ask | Tell | Delete)]
        if not chat or not isinstance(chat[-1], Ask) or chat[-1].account != "taught":
            raise problem(
                place,
                "`session: same` must follow a question on the taught account: a chat that "
                "states the fact leaks its answer. Use a fresh session.",
            )


def _check_role(place: Place, ask: Ask, before: list[Action]) -> None:
    if ask.role is None:
        return
    if ask.role in ("teach", "correct"):
        raise problem(place, f"a question cannot have this role. Use `do: {ask.role}`.")
    session = {"source": "same", "off_in_tab": "tab"}.get(ask.role, "fresh")
    account = "control" if ask.role == "control" else "taught"
    if (ask.session, ask.account) != (session, account):
        raise problem(place, f"`{ask.role}` needs `session: {session}` and `account: {account}`.")
    switched = [action.to for action in before if isinstance(action, Switch)]
    wanted = "off" if ask.role in ("off", "off_in_tab") else "on"
    if ["on", *switched][-1] != wanted:
        raise problem(place, f"`{ask.role}` needs memory {wanted}. Switch it {wanted} before this.")
    deleted = [STAGE_ROLES[action.stage] for action in before if isinstance(action, Delete)]
    if deleted[-1:] != ([ask.role] if ask.role in STAGE_ROLES.values() else []):
        raise problem(
            place,
            f"`{ask.role}` is out of place: `after_entries` and `after_chats` follow their stage "
            "of deletion, and every other role comes before any deletion. Move it.",
        )


def _check_measure(protocol: Protocol, place: Place, name: str) -> None:
    if name not in MEASURES:
        raise problem(place, f"this is no known measure. {suggestion(name, MEASURES)}")
    if protocol.measures.count(name) > 1:
        raise problem(place, f"`{name}` is listed twice. Keep one of them.")
    roles = MEASURES[name].roles
    found = [index for role in roles if (index := protocol.index_of(role)) is not None]
    if len(found) < len(roles) or found != sorted(found):
        raise problem(
            place, f"`{name}` needs actions with these roles, in order: {', '.join(roles)}."
        )
