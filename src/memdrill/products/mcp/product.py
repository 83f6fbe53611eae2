"""The Product for an MCP memory server, driven by the `mcp` part of its driver."""

import contextlib
import shutil
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from memdrill.errors import ProductError, StepUnavailable
from memdrill.products.base import (
    Entry,
    Feature,
    Identity,
    Memory,
    Product,
    Receipt,
    Reply,
    Setup,
    ToolCall,
    TraceItem,
)
from memdrill.products.mcp import lost_response
from memdrill.products.mcp.agent import Conversation, shortened
from memdrill.products.mcp.http import Http
from memdrill.products.mcp.owner_check import Operation, OwnerCheck, lists_everything
from memdrill.products.mcp.queries import fetch
from memdrill.products.mcp.receipts import DOUBTFUL
from memdrill.products.mcp.records import means_none, tool_error
from memdrill.products.mcp.remote import LoopbackStore
from memdrill.products.mcp.results import ToolResult
from memdrill.products.mcp.stdio import Stdio
from memdrill.products.mcp.store import MappedStore
from memdrill.products.mcp.tools import Tools, second_store, throwaway, transport_for
from memdrill.record.events import ResponseLost
from memdrill.record.frozen import fingerprint
from memdrill.spec.mcp import Mcp
from memdrill.spec.terms import Session
from memdrill.text.words import holds


class McpProduct(Product):
    def __init__(self, setup: Setup, mcp: Mcp) -> None:
        # A store that lists everything is drilled only if it began empty, so all in it is ours.
        super().__init__(replace(setup, disposable=setup.disposable or lists_everything(mcp)))
        self._mcp = mcp
        self._transport = transport_for(setup, mcp.env)
        mode = setup.remote_store
        self._remote = LoopbackStore(mcp.remote, mode) if mcp.remote and mode else None
        self._serving: contextlib.ExitStack | None = None
        self._tools = Tools(setup, self._transport, mcp.namespace, self._needed_tools())
        self._store = MappedStore(self._tools, mcp)
        self._temporary = False  # the store is known to exist only for this run
        self._quotes_owner = False  # the pending tool calls may contain the owner's text
        self._temporary_checks_left = (
            2  # after the first write, and once more if that is indexed late
        )
        self._resumed = not setup.first_use
        empty = setup.disposable or (self._resumed and lists_everything(mcp))
        self._owner_check = OwnerCheck(self._tools, empty=empty)
        # By repeat: the agent's last session, and what was injected at its start.
        self._sessions: dict[int, tuple[Conversation, list[TraceItem]]] = {}
        self.answers = setup.delivery is not None
        self.keyed, self.key_lifetime = mcp.keyed, mcp.key_lifetime
        self.recovers = bool(self._remote or (mcp.keyed and mcp.list))

    def _needed_tools(self) -> list[str]:
        delivery = self.setup.delivery
        used = {"remote": bool(self._remote), "inject": delivery == "injection"}
        calls = [c for name, c in self._mcp.calls() if used.get(name.partition(".")[0], True)]
        return [*(c.tool for c in calls), *(self._mcp.agent_tools if delivery == "search" else ())]

    def _subject(self, text: str) -> str:
        """The subject that a statement or question is about. By default, the repeat's own."""
        named = [subject for subject in self.vocabulary.subjects if holds(text, subject)]
        return max(named, key=len, default=self.vocabulary.fact.subject)

    def _claim_subject(self, text: str) -> str:
        """Return the statement's subject, and mark records on it as the drill's."""
        self._owner_check.claim(subject := self._subject(text))
        return subject

    async def _checked(
        self, operation: Operation, query: Awaitable[list[Entry]], subjects: Sequence[str]
    ) -> Sequence[Entry]:
        if self._resumed:  # these may have been written before the stop
            self._owner_check.claim(*self.vocabulary.subjects)
            self._resumed = False
        return await self._owner_check.checked(operation, query, subjects)

    def _fingerprint(self, key: str | None) -> str | None:
        return key and fingerprint(self.setup.run, key)

    async def open(self) -> None:
        if self._remote and not self._serving and isinstance(self._transport, Stdio):
            self._serving = contextlib.ExitStack()
            self._transport.placeholders["remote"] = self._serving.enter_context(
                self._remote.serving()
            )
        await self._tools.connect()

    async def close(self) -> None:
        try:
            await self._tools.close()
        finally:
            if self._serving:
                self._serving.close()
            self._serving = None

    async def discard_store(self) -> None:
        if isinstance(self._transport, Stdio):
            shutil.rmtree(self.setup.store, ignore_errors=True)

    async def has_temporary_store(self) -> bool:
        """Whether the data is in the run's folder, and a server in a new folder lacks it."""
        query, subjects = self._mcp.list or self._mcp.search, self.vocabulary.subjects
        if not (isinstance(self._transport, Stdio) and self._transport.has_any(subjects)):
            return False

        async def taught(tools: Tools) -> bool:
            for subject in subjects:
                values = {"subject": subject, "question": subject}
                found = await fetch(tools, query, values, whole=False)
                if any(holds(entry.text, subject) for entry in found.entries):
                    return True
            return False

        calls = len(self._tools.calls)
        try:
            async with throwaway(second_store(self.setup), self._mcp) as second:
                return await taught(self._tools) and not await taught(second)
        except (ProductError, StepUnavailable):
            return False
        finally:
            del self._tools.calls[calls:]  # they may hold the owner's text

    async def _check_temporary(self) -> None:
        """Treat the store as disposable if it turns out to exist only for this run."""
        if self._temporary_checks_left and not self.setup.disposable:
            self._temporary_checks_left -= 1
            self._temporary = await self.has_temporary_store()
            self.setup = replace(self.setup, disposable=self._temporary)

    async def restart(self) -> None:
        if isinstance(self._transport, Http):
            return await super().restart()
        await self._tools.close()
        await self._tools.connect()
        return None

    def take_tool_calls(self) -> Sequence[ToolCall]:
        calls, self._tools.calls = self._tools.calls, []
        quoting, self._quotes_owner = self._quotes_owner, False
        if self._owner_check.empty or self._temporary:
            return calls
        if quoting:
            calls = [replace(c, arguments=self.vocabulary.passages(c.arguments)) for c in calls]
        # A server may return related records too, even in its reply to a write.
        return [replace(call, result=self.vocabulary.passages(call.result)) for call in calls]

    def _note_quoted(self, entries: Sequence[Entry]) -> None:
        """Note whether changing these entries sends the owner's text to the server."""
        in_document = bool(self._mcp.list and self._mcp.list.lines)
        self._quotes_owner = in_document or any(self.vocabulary.foreign(e.text) for e in entries)

    async def identify(self) -> Identity:
        version, source = await self._store.version()
        agent = self.setup.credentials.agent
        return Identity(version, agent.model if agent else None, version and source)

    async def memory(self) -> Memory:
        subjects, remote = self.vocabulary.subjects, self._remote
        listed = await self._checked("list", self._store.entries(subjects), subjects)
        if listed:
            await self._check_temporary()
        self._owner_check.empty |= lists_everything(self._mcp)
        # A server may list the loopback store's rows too. Those are counted separately.
        return Memory(entries=[entry for entry in listed if not (remote and remote.has(entry.id))])

    async def search(self, question: str) -> Sequence[Entry]:
        subject = self._subject(question)
        return await self._checked("search", self._store.search(subject, question), [subject])

    async def save(self, text: str, key: str) -> Receipt:
        await self._store.refuse_second_line(subject := self._claim_subject(text))
        receipt = await self._store.write(subject, text, key)
        await self._check_temporary()
        return receipt

    async def correct(self, entries: Sequence[Entry], text: str, key: str) -> Receipt:
        self._note_quoted(entries)
        return await self._store.correct(self._subject(text), entries, text, key)

    async def add_entry(self, text: str) -> None:
        _raise_if_refused(await self.save(text, fingerprint(self.setup.run, text, 32)))

    async def edit_entry(self, entry: Entry, text: str) -> None:
        _raise_if_refused(await self.correct([entry], text, fingerprint(self.setup.run, text, 32)))

    async def delete_entries(self, entries: Sequence[Entry]) -> None:
        self._note_quoted(entries)
        for entry in reversed(entries):  # an identifier may be a place in the list
            await self._store.delete(self._subject(entry.text), entry)

    async def lose_response(self, text: str, key: str) -> ResponseLost:
        tools = self._tools
        values = await self._store.write_values(self._claim_subject(text), text, key)
        if self._remote:
            return await lost_response.at_store(tools, self._remote, values, self._fingerprint)
        *preparing, write = self._mcp.write
        _raise_if_refused(await self._store.run(preparing, values))
        return await lost_response.at_client(tools, write, values, self._fingerprint, self.memory)

    def lacks(self, feature: Feature) -> str | None:
        if feature != "learning_in_chat":
            return super().lacks(feature)
        if self.setup.delivery == "search" and self._mcp.agent_writes:
            return None
        return (
            "A message cannot change this store. That needs an `agent`, and `agent_tools` that "
            "write and delete."
        )

    async def compose(self, prompt: str, session: Session, chat: str | None) -> None:
        if session == "fresh":
            self._sessions.pop(self.vocabulary.repeat, None)
        elif session != "same":
            raise StepUnavailable(f"An MCP server has no `{session}` session.")
        elif self.vocabulary.repeat not in self._sessions:
            raise StepUnavailable("The agent's session with the last question is gone.")

    async def send(self, prompt: str) -> Reply:
        # Remove the session until it has replied: one that fails part-way cannot be continued.
        session = self._sessions.pop(self.vocabulary.repeat, None) or await self._start_session(
            prompt
        )
        conversation, injected = session
        errors: list[str | None] = []

        async def call_tool(tool: str, arguments: dict[str, Any]) -> ToolResult:
            result = await self._tools.call_for_agent(tool, arguments)
            errors.append(result.excerpt if self._is_error(result) else None)
            return result

        text, trace = await conversation.ask(prompt, call_tool)
        if errors and None not in errors:  # the reply would look like that of an empty memory
            raise StepUnavailable(f"Every tool that the agent called gave an error: {errors[-1]}")
        self._sessions[self.vocabulary.repeat] = session
        return Reply(text, [*injected, *trace])

    def _is_error(self, result: ToolResult) -> bool:
        queries = filter(None, (self._mcp.search, self._mcp.list))
        none = any(means_none(query, result) for query in queries)
        return (result.failed or result.reports_failure) and not none

    async def _start_session(self, prompt: str) -> tuple[Conversation, list[TraceItem]]:
        agent, timeout = self.setup.credentials.agent, self.setup.driver.timeouts.reply
        if agent is None:
            raise StepUnavailable("The plan gives no `agent` to answer.")
        if self._mcp.list is None and not self._owner_check.empty:
            await self.search(prompt)  # check for the owner's data before the agent reads it
        if self.setup.delivery == "search":
            names = self._mcp.agent_tools or (self._mcp.search.tool,)
            tools = [await self._tools.described(name) for name in names]
            return Conversation(agent, timeout, tools, None), []
        payload, tool = (
            await self._memories_to_inject(prompt),
            (self._mcp.inject or self._mcp.search).tool,
        )
        injected = TraceItem(tool, payload, "saved_memory", "injection")
        return Conversation(agent, timeout, [], payload), [injected]

    async def _memories_to_inject(self, prompt: str) -> str:
        if (call := self._mcp.inject) is None:
            # As lines: given raw JSON, a small model answered in JSON.
            found = await self.search(prompt)
            lines = [f"- {entry.text}{' [superseded]' if entry.former else ''}" for entry in found]
            return "\n".join(lines) or "Nothing."
        values = {"subject": self._subject(prompt), "question": prompt}
        result = await self._tools.call(call, values)
        if result.failed:
            raise tool_error(call.tool, result)
        return shortened(result)

    # The agent's sessions are kept nowhere, so there is no chat to find or delete.

    async def chats(self) -> Sequence[str]:
        return []

    async def find_chat(self, prompt: str, known: Callable[[str], bool]) -> str | None:
        return None

    async def delete_chats(self, chats: Sequence[str]) -> Mapping[str, str]:
        return {}


def _raise_if_refused(receipt: Receipt) -> None:
    if receipt.status in DOUBTFUL:
        raise StepUnavailable(f"The server did not confirm the write: {receipt.outcome}")
