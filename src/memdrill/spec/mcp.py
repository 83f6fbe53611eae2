"""The part of a driver that maps memory operations onto an MCP server's tools."""

import re
from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator

from memdrill.spec.durations import Seconds
from memdrill.spec.model import Model, Name, Pattern, Text, problem, unless_stored

PLACEHOLDER = re.compile(r"\{([a-z_]+)\}")
PAGING = {"cursor", "offset", "page"}
NAMESPACE = "memdrill"  # the name of the one that the drill writes in
_WRITING = {"text", "subject", "key"}
_PLACEHOLDERS = {
    "write": _WRITING | {"document"},
    "search": {"subject", "question"} | PAGING,
    "search.read": {"subject", "id"},
    "inject": {"subject", "question"},
    "list": {"subject"} | PAGING,
    "list.read": {"subject", "id"},
    "correct": _WRITING | {"id", "old_text", "ids", "old_texts", "document"},
    "delete": {"subject", "id", "text", "document"},
    "remote.write": _WRITING,
    "remote.recover": _WRITING,
    "version": set(),
    "namespace.list": set(),
    "namespace.create": set(),
}
# These choose which code a process runs, and that is the plan's business.
_RUNS_CODE = r"PATH|HOME|ENV|SHELL|CLASSPATH|(LD|DYLD|NODE|NPM|BASH|PYTHON|PERL|RUBY|JAVA|UV|PIP).*"
# Keys joined by dots, through any lists on the way. `.` is the whole result.
FieldPath = Text
Signs = dict[FieldPath, Pattern]


class Call(Model):
    tool: Name
    arguments: dict[str, Any] = Field(default_factory=dict)

    @property
    def placeholders(self) -> set[str]:
        """Those that its arguments hold. {slug} is a spelling of {subject}."""
        return set(PLACEHOLDER.findall(repr(self.arguments).replace("{slug}", "{subject}")))


class WriteCall(Call):
    confirms: Signs = Field(default_factory=dict, description="What a result that worked holds.")
    uncertain: Signs = Field(default_factory=dict, description="What a doubtful result holds.")
    id: FieldPath | None = None
    outcome: FieldPath | None = None
    scope: FieldPath | None = None


class ReadCall(Call):
    """Fetches the text of one record, for a list that gives only identifiers."""

    text: FieldPath = "."


class VersionCall(Call):
    field: FieldPath = "."
    pattern: Pattern | None = Field(default=None, description="Its first group is the version.")


class Query(Call):
    records: FieldPath = "."
    text: FieldPath = "."
    id: FieldPath | None = None
    scope: FieldPath | None = None
    former: Pattern | None = Field(default=None, description="What marks a record as history.")
    pattern: Pattern | None = Field(
        default=None, description="For plain text: a record, with groups `text` and maybe `id`."
    )
    empty: Pattern | None = Field(default=None, description="The result that means none.")
    lines: bool = Field(default=False, description="Each record is a document of entries.")
    read: ReadCall | None = None
    cursor: FieldPath | None = Field(default=None, description="Where the next {cursor} is.")

    @model_validator(mode="after")
    @unless_stored
    def _names_the_text(self) -> Self:
        if self.pattern and "text" not in re.compile(self.pattern).groupindex:
            raise problem(("pattern",), "`pattern` needs a group for the text: (?P<text>...).")
        return self

    @model_validator(mode="after")
    @unless_stored
    def _reaches_every_record(self) -> Self:
        if bool(self.cursor) != ("cursor" in self.placeholders):
            raise problem((), "`cursor` and the argument {cursor} go together. Give both.")
        if self.read and "id" not in self.read.placeholders:
            raise problem(("read",), "this would read the same record. Put {id} in its arguments.")
        return self


WriteCalls = Annotated[
    tuple[WriteCall, ...],
    BeforeValidator(
        lambda value: [value] if isinstance(value, dict) else value,
        json_schema_input_type=WriteCall | list[WriteCall],
    ),
]


class Remote(Model):
    """How the server, as a client, writes to a store of its own over HTTP."""

    write: WriteCall
    recover: Call = Field(description="The documented recovery from a failed write.")
    path: Annotated[str, Field(pattern=r"^/\S*$")]
    key_header: Name = "Idempotency-Key"
    key_field: Name = "idempotency_key"


class Namespace(Model):
    """A project or collection that must exist before anything is written in it."""

    list: Query = Field(description="Gives each one's name as `text`, and perhaps its `id`.")
    create: Call = Field(description="Makes the one that is named `memdrill`.")


class Mcp(Model):
    """How a driver maps memory operations onto a server's tools."""

    env: dict[str, str] = Field(default_factory=dict)
    write: Annotated[WriteCalls, Field(min_length=1)]
    search: Query
    list: Query | None = None
    correct: WriteCalls = ()
    delete: WriteCalls = ()
    inject: Call | None = Field(default=None, description="Gives an agent's start-up payload.")
    agent_tools: tuple[Name, ...] = Field(default=(), description="By default, the search tool.")
    key_lifetime: Seconds | None = None
    remote: Remote | None = None
    namespace: Namespace | None = None
    version: VersionCall | Literal["handshake", "unknown"] = "handshake"

    @property
    def keyed(self) -> bool:
        """Whether a write carries an operation key, so that it can be retried."""
        return "key" in self.write[-1].placeholders

    @property
    def agent_writes(self) -> bool:
        """Whether an agent is given the tools that write and delete."""
        return all(
            calls[-1].tool in self.agent_tools for calls in (self.write, self.delete) if calls
        )

    def calls(self) -> Iterator[tuple[str, Call]]:
        for operation in _PLACEHOLDERS:
            given: Any = self
            for key in operation.split("."):
                given = given and getattr(given, key)
            for call in given if isinstance(given, tuple) else [given]:
                if isinstance(call, Call):
                    yield operation, call

    @field_validator("version", mode="before")
    @classmethod
    def _one_kind_of_version(cls, value: object) -> object:
        """Choose the kind first, so that an error is about the one that was meant."""
        if isinstance(value, dict):
            return VersionCall.model_validate(value)
        if not isinstance(value, VersionCall) and value not in ("handshake", "unknown"):
            raise ValueError("must be `handshake`, `unknown`, or a call: {tool: NAME, field: PATH}")
        return value

    @model_validator(mode="after")
    @unless_stored
    def _filled_in(self) -> Self:
        for operation, call in self.calls():
            known = _PLACEHOLDERS[operation]
            if self.namespace and not operation.startswith(("namespace", "version")):
                known = known | {"namespace"}
            for name in sorted(call.placeholders - known):
                choices = ", ".join(f"{{{each}}}" for each in sorted(known))
                raise problem(_place(operation), f"{{{name}}} is unknown here. Use {choices}.")
            if "document" in call.placeholders and not (self.list and self.list.lines):
                raise problem(_place(operation), "{document} needs a `list` with `lines: yes`.")
        self._need("write", {"text", "document"}, "would save nothing")
        self._need("correct", {"text", "document"}, "would save nothing")
        self._need("remote.write", {"text"}, "would save nothing")
        self._need("delete", {"id", "text", "subject", "document"}, "could reach any record")
        if self.key_lifetime is not None and not self.keyed:
            raise problem(("key_lifetime",), "`write` sends no key. Put {key} in its last call.")
        return self

    def _need(self, operation: str, one_of: set[str], otherwise: str) -> None:
        used = [call.placeholders for name, call in self.calls() if name == operation]
        if used and not any(names & one_of for names in used):
            choices = " or ".join(f"{{{name}}}" for name in sorted(one_of))
            raise problem(_place(operation), f"this {otherwise}. Put {choices} in its arguments.")

    @model_validator(mode="after")
    @unless_stored
    def _holds_no_code(self) -> Self:
        for name, value in self.env.items():
            plain = re.fullmatch(r"\w*|\{store\}(/\w[\w.-]*)*", value) and name.isidentifier()
            if not plain or re.fullmatch(_RUNS_CODE, name, re.IGNORECASE):
                raise problem(
                    ("env", name),
                    "a driver may only set a server's own variable, to one word or to a path "
                    "under {store}. Set this one in the plan's `server.env`.",
                )
        return self


def _place(operation: str) -> tuple[str, ...]:
    return tuple(operation.split("."))
