"""The kinds of action that a protocol's steps are made of."""

from dataclasses import replace
from typing import Any, Literal

from pydantic import Field, model_validator

from memdrill.spec.durations import Seconds
from memdrill.spec.effects import Effect
from memdrill.spec.model import Model, Name, Text, problem
from memdrill.spec.terms import Session, Stage, Who


class _Action(Model):
    id: Name | None = Field(default=None, description="What measures call this action.")
    older_id: Name | None = Field(
        default=None, alias="role", exclude=True, description="The older spelling of `id`."
    )

    @model_validator(mode="before")
    @classmethod
    def _role_is_id(cls, data: Any) -> Any:
        if not isinstance(data, dict) or data.get("role") is None:
            return data
        if data.get("id") is not None:
            raise problem(("role",), "`role` is the older spelling of `id`. Keep one of them.")
        return {**data, "id": data["role"], "role": None}

    @property
    def effect(self) -> Effect:
        """What it does, as far as its own keys say. `Protocol.effects` adds the rest."""
        raise NotImplementedError

    @property
    def prompts(self) -> tuple[str, ...]:
        """The names of the prompts that it may send."""
        return ()

    @property
    def implied_id(self) -> str | None:
        """What measures may call it with no `id`."""
        return None

    @property
    def role(self) -> str | None:
        """Its id, given or implied."""
        return self.id or self.implied_id


class Prepare(_Action):
    """Note version, model, settings and what is already there; turn memory on."""

    do: Literal["prepare"]

    @property
    def effect(self) -> Effect:
        return Effect(prepares=True)


class _Message(_Action):
    prompt: Text
    lead: Text | None = Field(
        default=None, description="With `all_together`, what begins a message for several facts."
    )

    @property
    def prompts(self) -> tuple[str, ...]:
        return (self.prompt,)


class Ask(_Message):
    """Ask a question, which never holds its answer."""

    do: Literal["ask"]
    session: Session = "fresh"
    account: Who = "taught"
    rewordings: tuple[Text, ...] | None = Field(
        default=None, description="Other prompts, which later repeats take in turn."
    )

    @property
    def effect(self) -> Effect:
        return Effect(self.session, self.account, asks=True, batched=bool(self.lead), shared=False)

    @property
    def prompts(self) -> tuple[str, ...]:
        return self.prompt, *(self.rewordings or ())

    def prompt_in(self, repeat: int) -> str:
        return self.prompts[(repeat - 1) % len(self.prompts)]


class Say(_Message):
    """Send a message that is no question of the drill's. It may hold a value."""

    do: Literal["say"]
    session: Session = "fresh"
    takes_back: bool | None = Field(
        default=None, description="Whether it asks to forget. By default, the measures show that."
    )

    @property
    def effect(self) -> Effect:
        takes_back, batched = bool(self.takes_back), bool(self.lead)
        return Effect(self.session, takes_back=takes_back, batched=batched, shared=False)


class Tell(_Message):
    """Teach or correct a fact: in a new chat, or in settings if the product learns there."""

    do: Literal["teach", "correct"]
    entry: Text | None = Field(default=None, description="For settings. By default, the prompt.")
    session: Literal["fresh", "temporary"] = "fresh"

    @property
    def effect(self) -> Effect:
        corrects, batched = self.implied_id == "correct", bool(self.lead)
        return Effect(self.session, corrects=corrects, writes=True, batched=batched, shared=False)

    @property
    def implied_id(self) -> str:
        return self.do


class Save(Tell):
    """Put a statement to the product and note what it says. Scoring judges what was stored."""

    do: Literal["save"]  # type: ignore[assignment]
    case: Literal["teach", "repeat", "paraphrase", "correct"] = "teach"

    @property
    def effect(self) -> Effect:
        return replace(super().effect, judged_by_store=True)

    @property
    def implied_id(self) -> str:
        return self.case


class Retry(_Action):
    """Send the last write again under its own key: at once, or with `id: key_expiry`, too late."""

    do: Literal["retry"]

    @property
    def effect(self) -> Effect:
        return Effect(retries=True, shared=False)

    @property
    def after_expiry(self) -> bool:
        return self.id == "key_expiry"

    @property
    def implied_id(self) -> str | None:
        return None if self.after_expiry else "retry"


class LoseResponse(_Action):
    """Let a write through, drop its response, and recover as the product documents."""

    do: Literal["lose_response"]
    entry: Text

    @property
    def effect(self) -> Effect:
        return Effect(writes=True, shared=False)

    @property
    def implied_id(self) -> str:
        return "lost_response"


class Cross(_Action):
    """Cross the run's boundary."""

    do: Literal["cross"]

    @property
    def effect(self) -> Effect:
        return Effect(crosses=True)


class Inspect(_Action):
    """Read the switches and the list of memories."""

    do: Literal["inspect"]

    @property
    def effect(self) -> Effect:
        return Effect(inspects=True)


class Wait(_Action):
    """Wait, by default for the run's interval."""

    do: Literal["wait"]
    interval: Seconds | None = None
    age: int | None = Field(
        default=None, ge=1, description="Wait until the facts are of the nth of the `ages`."
    )

    @property
    def effect(self) -> Effect:
        return Effect(waits=True)


class OpenTab(_Action):
    """Open an empty chat in a second tab."""

    do: Literal["open_tab"]

    @property
    def effect(self) -> Effect:
        return Effect(opens_tab=True)


class Switch(_Action):
    """Turn every memory switch on or off."""

    do: Literal["switch"]
    to: Literal["on", "off"]

    @property
    def effect(self) -> Effect:
        return Effect(switches_on=self.to == "on")


class Delete(_Action):
    """Delete the drill's entries, its chats, or whatever the product's own procedure takes."""

    do: Literal["delete"]
    stage: Literal[Stage, "documented"]
    of: Name | None = Field(default=None, description="Only the chat of the action with this id.")

    @property
    def effect(self) -> Effect:
        return Effect(deletes=None if self.of else self.stage, deletes_chat_of=self.of)


class CleanUp(_Action):
    """Remove what the drill made, and restore the settings."""

    do: Literal["clean_up"]

    @property
    def effect(self) -> Effect:
        return Effect(cleans_up=True)


Action = (
    Prepare
    | Ask
    | Say
    | Tell
    | Save
    | Retry
    | LoseResponse
    | Cross
    | Inspect
    | Wait
    | OpenTab
    | Switch
    | Delete
    | CleanUp
)
