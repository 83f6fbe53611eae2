"""The YAML file that tells the scripted model of a product's own tools and background jobs."""

import re
from pathlib import Path
from typing import Literal, Self

from pydantic import Field, JsonValue, model_validator

from memdrill.spec import yaml_file
from memdrill.spec.model import Model, Name, Pattern, Text, problem, suggestion, validate

ToolJob = Literal["save", "search", "list", "replace", "delete"]
PLACEHOLDER = re.compile(r"\{(\w+)\}")  # other braces are left alone, since replies are JSON
PLACEHOLDERS: dict[ToolJob, tuple[str, ...]] = {
    "save": ("text",),
    "search": ("query",),
    "list": (),
    "replace": ("id", "old", "text"),
    "delete": ("id", "old"),
}


class ScriptedTool(Model):
    job: ToolJob
    tool: Name
    arguments: dict[str, JsonValue] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _known_placeholders(self) -> Self:
        _check_placeholders("arguments", str(self.arguments), PLACEHOLDERS[self.job])
        return self


class ScriptedReply(Model):
    """A fixed reply to one of the product's own requests, such as that for a title."""

    when: Pattern = Field(description="Its first group, if it has one, is the user's message.")
    say: Text

    @model_validator(mode="after")
    def _known_placeholders(self) -> Self:
        _check_placeholders("say", self.say, ("facts", "outdated"))
        return self


class ModelScript(Model):
    tools: tuple[ScriptedTool, ...] = ()
    replies: tuple[ScriptedReply, ...] = ()


def _check_placeholders(key: str, text: str, known: tuple[str, ...]) -> None:
    for name in PLACEHOLDER.findall(text):
        if name not in known:
            remedy = suggestion(name, known) if known else "Remove it."
            raise problem((key,), f"`{{{name}}}` is not a placeholder here. {remedy}")


def load_script(path: Path | None) -> ModelScript:
    return validate(ModelScript, yaml_file.read(path)) if path else ModelScript()
