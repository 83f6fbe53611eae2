"""Listing a server's tools, and trying each mapping of a driver on a throwaway store."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from mcp.types import Tool

from memdrill.authoring.diagnosis import Diagnosed, Diagnosis
from memdrill.authoring.mcp import shapes
from memdrill.authoring.mcp.drafting import Drafter
from memdrill.authoring.mcp.guesses import Guesses
from memdrill.authoring.mcp.statements import (
    ASIDE,
    BYSTANDER,
    FIRST,
    QUESTION,
    SUBJECT,
    delete_all,
    held,
    once_indexed,
    separation,
)
from memdrill.errors import ProductError, StepUnavailable
from memdrill.products.base import Entry, Receipt, Setup
from memdrill.products.mcp.arguments import alternatives
from memdrill.products.mcp.receipts import DOUBTFUL
from memdrill.products.mcp.results import ToolResult, as_text
from memdrill.products.mcp.store import MappedStore
from memdrill.products.mcp.tools import NOT_EMPTY, Tools, throwaway
from memdrill.spec.mcp import Mcp
from memdrill.spec.model import suggestion
from memdrill.text.words import counted, holds

_CORRECTED = f"My preferred {SUBJECT} is now halloverne."
_BY_HAND = "Write the driver as docs/mcp.md shows, and `doctor` will try it."
_IN_PART = (
    "a statement of another kind was not read back. A list of only part of the store would fail "
    "writes that were kept."
)
_LEFT = Diagnosis(
    "clean-up",
    "not tried",
    f"If the store lasts, delete what is on “{SUBJECT}” and “{BYSTANDER}” by hand.",
)
_NOT_GIVEN = "It does not give the statement that was just written."


@dataclass(frozen=True)
class DriverDraft:
    mcp: dict[str, Any]  # as a driver file spells it
    doubts: Sequence[str]


def _type(shape: Any, schema: Mapping[str, Any], depth: int = 0) -> str:
    """A JSON schema on one line. A `?` marks what is optional."""
    kinds: list[str] = []
    for option in alternatives(shape, schema) if depth < 5 else ():
        if "enum" in option:
            kinds += map(as_text, option["enum"])
        elif "properties" in option:
            required = option.get("required") or ()
            named = (
                f"{name}{'' if name in required else '?'}: {_type(each, schema, depth + 1)}"
                for name, each in option["properties"].items()
            )
            kinds.append(f"{{{', '.join(named)}}}")
        elif "items" in option:
            kinds.append(f"[{_type(option['items'], schema, depth + 1)}]")
        elif kind := option.get("type"):
            kinds += kind if isinstance(kind, list) else [kind]
    return " | ".join(kind for kind in kinds if kind != "null") or "any"


def _catalogue(offered: Sequence[Tool]) -> Diagnosis:
    lines = []
    for tool in offered:
        lines.append(f"{tool.name} {_type(tool.input_schema, tool.input_schema)}")
        lines += [f"    {line[:110]}" for line in (tool.description or "").strip().splitlines()[:1]]
    return Diagnosis("server", "ok", f"It has {counted(len(offered), 'tool')}:", lines)


async def draft(setup: Setup, note: Diagnosed, *, change: bool) -> DriverDraft | None:
    """List the tools, and draft the driver's `mcp` part if that can be done."""
    async with throwaway(setup) as tools:
        offered = list((await tools.connect()).tools.values())
        note(_catalogue(offered))
        if not change:
            note(Diagnosis("a draft", "miss", "It writes to the store, so it needs --change."))
            return None
        drafter = Drafter(tools, Guesses(offered), disposable=setup.disposable)
        began = await drafter.begin()
        if drafter.unread and not (began and setup.credentials.server):
            names = ", ".join(f"`{tool}`" for tool in drafter.unread)
            detail = f"{names} may have kept “{FIRST}”. If the store lasts, delete that by hand."
            note(Diagnosis("clean-up", "not tried", detail))
        if not began:
            said = {f"{c.tool} {c.arguments}": " ".join(c.result.split()) for c in tools.calls}
            detail = (
                f"No statement could be written and read back. {_BY_HAND} A call that sets the "
                "store up can be the first of `write`. These calls were tried:"
            )
            note(Diagnosis("a draft", "miss", detail, [f"{c}: {r[:200]}" for c, r in said.items()]))
            return None
        if apart := await separation(setup, Mcp.model_validate(drafter.mcp)):
            # No deletion is guessed at in a store that outlasts its folder.
            left = apart.outcome == "miss" and not await drafter.withdraw()
            note(replace(apart, notes=[f"If that store lasts, delete “{FIRST}” in it."] * left))
            if apart.outcome == "miss":
                return None
        if not await drafter.finish():
            tool = drafter.mcp["list"]["tool"]
            detail = f"`{tool}` gave a preference, but {_IN_PART} {_BY_HAND}"
            found = [f"mcp.{key}: {as_text(_tidied(part))}" for key, part in drafter.mcp.items()]
            note(Diagnosis("a draft", "miss", detail, found))
            if not setup.credentials.server:
                note(_LEFT)
            return None
        return DriverDraft(
            {key: _tidied(part) for key, part in drafter.mcp.items()}, drafter.doubts
        )


def _tidied(part: Any) -> Any:
    if isinstance(part, list):
        return [_tidied(call) for call in part]
    if "tool" not in part:
        return {key: _tidied(call) for key, call in part.items()}
    return {key: value for key, value in part.items() if value != {}}


async def examine(setup: Setup, mcp: Mcp, note: Diagnosed, *, change: bool, drafted: bool) -> None:
    """Try each mapping. Without `change`, only those that read."""
    async with throwaway(setup, mcp) as tools:
        offered = (await tools.connect()).tools
        if not drafted:
            note(_catalogue(list(offered.values())))
        named = [
            *((key, c.tool) for key, c in mcp.calls()),
            *(("agent_tools", t) for t in mcp.agent_tools),
        ]
        unknown = [(key, tool) for key, tool in named if tool not in offered]
        for key, tool in unknown:
            hint = suggestion(tool, sorted(offered)) if offered else ""
            note(Diagnosis(f"mcp.{key}", "miss", f"The server has no tool `{tool}`. {hint}"))
        if not unknown:
            await _MappingChecks(setup, mcp, tools, note).run(change=change, drafted=drafted)


class _MappingChecks:
    def __init__(self, setup: Setup, mcp: Mcp, tools: Tools, note: Diagnosed) -> None:
        self._setup, self._mcp, self._tools, self._note = setup, mcp, tools, note
        self._store = MappedStore(tools, mcp)
        self._lasting = not setup.credentials.server  # the store outlasts the trial

    async def run(self, *, change: bool, drafted: bool) -> None:
        await self._version()
        if not change and "namespace" in (self._mcp.list or self._mcp.search).placeholders:
            self._note(Diagnosis("reading", "not tried", "It may make a namespace: add --change."))
            return
        readable = await self._try("list" if self._mcp.list else "search", self._start)
        if not change:
            self._note(Diagnosis("writing", "not tried", "It needs --change."))
            return
        if not (readable or self._setup.disposable) and shapes.holds_something(self._tools.last):
            raise ProductError(NOT_EMPTY)
        if not await self._try("write", self._write):
            return
        listed = await self._try("list", self._list)
        await self._try("search", self._search)
        if self._mcp.inject:
            await self._try("inject", self._inject)
        if listed and not drafted and (apart := await separation(self._setup, self._mcp)):
            self._note(apart)
            self._lasting = apart.outcome == "miss"
        if listed and await self._took_bystander():
            await self._try("list", self._bystander)
        for key, step in (("correct", self._correct), ("delete", self._delete)):
            if listed or not getattr(self._mcp, key):
                await self._try(key, step)
            else:
                self._note(Diagnosis(f"mcp.{key}", "not tried", "It needs a `list` that works."))
        if (self._lasting or not listed) and await self._may_be_left():
            self._note(_LEFT)

    async def _may_be_left(self) -> bool:
        try:
            return bool(await held(self._store) or await held(self._store, BYSTANDER))
        except StepUnavailable:
            return True

    async def _try(self, key: str, step: Callable[[], Awaitable[tuple[str, ToolResult]]]) -> bool:
        """A step returns what it found, and the result that shows it."""
        if not getattr(self._mcp, key):
            self._note(Diagnosis(f"mcp.{key}", "absent", "What needs it will be `untested`."))
            return False
        self._store.last = ToolResult()
        try:
            detail, result = await step()
        except StepUnavailable as error:
            result = self._store.last if self._store.last.whole else self._tools.last
            lines = [f"Result: {shapes.shape(result.data)}", f"It begins: {result.excerpt}"]
            keys = next(shapes.readings(result, FIRST, SUBJECT), None)
            if keys is not None and key in ("list", "search"):
                lines.append(f"These keys would read it: {as_text(keys or {'records': '.'})}")
            self._note(Diagnosis(f"mcp.{key}", "miss", str(error), lines))
            return False
        shown = result.excerpt if isinstance(result.data, str) else shapes.shape(result.data)
        self._note(Diagnosis(f"mcp.{key}", "ok", detail, [f"Result: {shown or 'nothing'}"]))
        return True

    async def _version(self) -> None:
        version, source = await self._store.version()
        if version is None:
            mapped = not isinstance(self._mcp.version, str)
            detail = "None was read. A plan can state it."
            self._note(Diagnosis("mcp.version", "miss" if mapped else "absent", detail))
            return
        doubt = (
            "That may be its framework's version. If so, set `mcp.version: unknown`, and state "
            "the product's `version` in the plan."
        )
        notes = [doubt] if self._mcp.version == "handshake" else []
        self._note(Diagnosis("mcp.version", "ok", f"{version}, from {source}", notes))

    async def _start(self) -> tuple[str, ToolResult]:
        store = self._store
        found = await (
            store.entries([SUBJECT]) if self._mcp.list else store.search(SUBJECT, QUESTION)
        )
        if found and not self._setup.disposable:
            raise ProductError(NOT_EMPTY)
        return f"{counted(len(found), 'entry', 'entries')} before any write", store.last

    def _accepted(self, receipt: Receipt) -> ToolResult:
        if receipt.status in DOUBTFUL:
            raise StepUnavailable(f"The write was {receipt.status}, as the driver reads it.")
        return self._store.last

    async def _write(self) -> tuple[str, ToolResult]:
        receipt = await self._store.write(SUBJECT, FIRST, "first")
        sure = "The result confirms it." if receipt.status == "confirmed" else "It gave no error."
        return sure, self._accepted(receipt)

    async def _found(self, query: Callable[[], Awaitable[list[Entry]]]) -> tuple[str, ToolResult]:
        if not (own := await once_indexed(query, "quillomar")):
            raise StepUnavailable(_NOT_GIVEN)
        text, named = " ".join(own[0].text.split()), own[0].id and f", with the id {own[0].id}"
        return f"It gives “{text[:200]}”{named or ''}", self._store.last

    async def _list(self) -> tuple[str, ToolResult]:
        return await self._found(lambda: self._store.entries([SUBJECT]))

    async def _search(self) -> tuple[str, ToolResult]:
        return await self._found(lambda: self._store.search(SUBJECT, QUESTION))

    async def _took_bystander(self) -> bool:
        try:
            return (await self._store.write(BYSTANDER, ASIDE, "third")).status not in DOUBTFUL
        except StepUnavailable:
            return False

    async def _bystander(self) -> tuple[str, ToolResult]:
        if not await once_indexed(lambda: held(self._store, BYSTANDER), BYSTANDER):
            raise StepUnavailable(f"It gave a preference, but {_IN_PART} Map another tool.")
        return "It gives a statement of another kind too.", self._store.last

    async def _inject(self) -> tuple[str, ToolResult]:
        assert self._mcp.inject
        values = {"subject": SUBJECT, "question": QUESTION}
        result = await self._tools.call(self._mcp.inject, values)
        if not holds(result.whole, "quillomar"):
            raise StepUnavailable(_NOT_GIVEN)
        return "It holds the statement.", result

    async def _correct(self) -> tuple[str, ToolResult]:
        """That a server loses or refuses a correction is the drill's to find, and no miss."""
        await self._store.correct(SUBJECT, await held(self._store), _CORRECTED, "second")
        result = self._store.last
        texts = " ".join(entry.text for entry in await held(self._store))
        if holds(texts, "halloverne"):
            beside = ", beside the old" if holds(texts, "quillomar") else ""
            return f"The new statement is listed{beside}.", result
        if self._mcp.correct == self._mcp.write:
            return "It is the write, and the server did not keep the new statement.", result
        self._store.last = result
        raise StepUnavailable("The list does not have the new statement afterwards.")

    async def _delete(self) -> tuple[str, ToolResult]:
        had_bystander = bool(await held(self._store, BYSTANDER))
        await delete_all(self._store)
        result = self._store.last
        stayed, spared = await held(self._store), await held(self._store, BYSTANDER)
        await delete_all(self._store, BYSTANDER)
        self._store.last = result
        if had_bystander and not spared:
            raise StepUnavailable("It also removed a statement on another subject.")
        if stayed:
            raise StepUnavailable(f"The list still has the statement on “{SUBJECT}”.")
        return "The list no longer has it.", result
