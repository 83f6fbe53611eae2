"""A Product made of a driver's `mcp` part and one store's server."""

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
from memdrill.products.mcp.queries import fetch
from memdrill.products.mcp.receipts import DOUBTFUL
from memdrill.products.mcp.records import means_none
from memdrill.products.mcp.remote import LoopbackStore
from memdrill.products.mcp.results import ToolResult
from memdrill.products.mcp.stdio import Stdio
from memdrill.products.mcp.store import MappedStore
from memdrill.products.mcp.tools import Tools, second_store, throwaway, transport_for
from memdrill.products.mcp.vetting import Operation, Vetting, lists_everything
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
        self._temporary = False  # the store was seen to be this run's own
        self._quotes_owner = False  # the calls not yet taken may quote words of the owner's
        self._proofs_left = 2  # after the first write, and once more if that is indexed late
        self._resumed = not setup.first_use
        empty = setup.disposable or (self._resumed and lists_everything(mcp))
        self._vetting = Vetting(self._tools, empty=empty)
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

    def _written(self, text: str) -> str:
        """The subject of a statement that is about to be written."""
        self._vetting.claim(subject := self._subject(text))
        return subject

    async def _vetted(
        self, operation: Operation, query: Awaitable[list[Entry]], subjects: Sequence[str]
    ) -> Sequence[Entry]:
        if self._resumed:  # these may have been written before the stop
            self._vetting.claim(*self.vocabulary.subjects)
            self._resumed = False
        return await self._vetting.vetted(operation, query, subjects)

    def _fingerprint(self, key: str | None) -> str | None:
        return key and fingerprint(self.setup.run, key)

    async def open(self) -> None:
        if self._remote and not self._serving and isinstance(self._transport, Stdio):
            self._serving = contextlib.ExitStack()
            self._transport.places["remote"] = self._serving.enter_context(self._remote.serving())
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
        """Whether its folder has what it was taught, and a process in a new folder lacks that."""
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
            del self._tools.calls[calls:]  # they were not vetted

    async def _prove_temporary(self) -> None:
        """In a store of the run's own, whole results are kept, and no record is mixed."""
        if self._proofs_left and not self.setup.disposable:
            self._proofs_left -= 1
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
        if self._vetting.empty or self._temporary:
            return calls
        if quoting:
            calls = [replace(c, arguments=self.vocabulary.passages(c.arguments)) for c in calls]
        # Beside a match, or in a write's reply, a server may give what is near it or like it.
        return [replace(call, result=self.vocabulary.passages(call.result)) for call in calls]

    def _note_quoted(self, entries: Sequence[Entry]) -> None:
        """A change may send an entry's text, or the whole document that it is a line of."""
        in_document = bool(self._mcp.list and self._mcp.list.lines)
        self._quotes_owner = in_document or any(self.vocabulary.foreign(e.text) for e in entries)

    async def identify(self) -> Identity:
        version, source = await self._store.version()
        agent = self.setup.credentials.agent
        return Identity(version, agent.model if agent else None, version and source)

    async def memory(self) -> Memory:
        if self._mcp.list is None:
            raise StepUnavailable("The driver has no `mcp.list`.")
        subjects, remote = self.vocabulary.subjects, self._remote
        listed = await self._vetted("list", self._store.entries(subjects), subjects)
        if listed:
            await self._prove_temporary()
        self._vetting.empty |= lists_everything(self._mcp)
        # A server may list the loopback store's rows too. They are counted there, and end with it.
        return Memory(entries=[entry for entry in listed if not (remote and remote.has(entry.id))])

    async def search(self, question: str) -> Sequence[Entry]:
        subject = self._subject(question)
        return await self._vetted("search", self._store.search(subject, question), [subject])

    async def save(self, text: str, key: str) -> Receipt:
        await self._store.refuse_second_line(subject := self._written(text))
        receipt = await self._store.write(subject, text, key)
        await self._prove_temporary()
        return receipt

    async def correct(self, entries: Sequence[Entry], text: str, key: str) -> Receipt:
        self._note_quoted(entries)
        return await self._store.correct(self._subject(text), entries, text, key)

    async def add_entry(self, text: str) -> None:
        _need_accepted(await self.save(text, fingerprint(self.setup.run, text, 32)))

    async def edit_entry(self, entry: Entry, text: str) -> None:
        _need_accepted(await self.correct([entry], text, fingerprint(self.setup.run, text, 32)))

    async def delete_entries(self, entries: Sequence[Entry]) -> None:
        self._note_quoted(entries)
        for entry in reversed(entries):  # an identifier may be a place in the list
            await self._store.delete(self._subject(entry.text), entry)

    async def lose_response(self, text: str, key: str) -> ResponseLost:
        tools, mark = self._tools, self._fingerprint
        values = await self._store.write_values(self._written(text), text, key)
        if self._remote:
            return await lost_response.at_store(tools, self._remote, values, mark)
        *preparing, write = self._mcp.write
        _need_accepted(await self._store.run(preparing, values))
        return await lost_response.at_client(tools, write, values, mark, self.memory)

    def lacks(self, feature: Feature) -> str | None:
        if feature != "learning_in_chat":
            return super().lacks(feature)
        if self.setup.delivery == "search" and self._mcp.agent_writes:
            return None
        return (
            "A message cannot change this store. That takes an `agent` whose `agent_tools` have "
            "the tools that write and delete."
        )

    async def compose(self, prompt: str, session: Session, chat: str | None) -> None:
        if session == "fresh":
            self._sessions.pop(self.vocabulary.repeat, None)
        elif session != "same":
            raise StepUnavailable(f"An MCP server has no `{session}` session.")
        elif self.vocabulary.repeat not in self._sessions:
            raise StepUnavailable("The agent's session with the last question is gone.")

    async def send(self, prompt: str) -> Reply:
        # It is taken out meanwhile, since a session that fails part-way cannot be continued.
        session = self._sessions.pop(self.vocabulary.repeat, None) or await self._begin(prompt)
        conversation, injected = session
        errors: list[str | None] = []

        async def call_tool(tool: str, arguments: dict[str, Any]) -> ToolResult:
            result = await self._tools.call_for_agent(tool, arguments)
            errors.append(result.excerpt if self._is_error(result) else None)
            return result

        text, trace = await conversation.ask(prompt, call_tool)
        if errors and None not in errors:  # the answer would pass for that of an empty memory
            raise StepUnavailable(f"Every tool that the agent called gave an error: {errors[-1]}")
        self._sessions[self.vocabulary.repeat] = session
        return Reply(text, [*injected, *trace])

    def _is_error(self, result: ToolResult) -> bool:
        queries = filter(None, (self._mcp.search, self._mcp.list))
        none = any(means_none(query, result) for query in queries)
        return (result.failed or result.reports_failure) and not none

    async def _begin(self, prompt: str) -> tuple[Conversation, list[TraceItem]]:
        agent, patience = self.setup.credentials.agent, self.setup.driver.timeouts.reply
        if agent is None:
            raise StepUnavailable("The plan gives no model (an agent) to answer.")
        if self._mcp.list is None and not self._vetting.empty:
            await self.search(prompt)  # nothing else shows whose store this is
        if self.setup.delivery == "search":
            names = self._mcp.agent_tools or (self._mcp.search.tool,)
            tools = [await self._tools.described(name) for name in names]
            return Conversation(agent, patience, tools, None), []
        payload, tool = await self._payload(prompt), (self._mcp.inject or self._mcp.search).tool
        injected = TraceItem(tool, payload, "saved_memory", "injection")
        return Conversation(agent, patience, [], payload), [injected]

    async def _payload(self, prompt: str) -> str:
        if (call := self._mcp.inject) is None:
            # As lines: given raw JSON, a small model answered in JSON.
            found = await self.search(prompt)
            lines = [f"- {entry.text}{' [superseded]' if entry.former else ''}" for entry in found]
            return "\n".join(lines) or "Nothing."
        values = {"subject": self._subject(prompt), "question": prompt}
        result = await self._tools.call(call, values)
        if result.failed:
            raise StepUnavailable(f"The tool `{call.tool}` gave an error: {result.excerpt}")
        return shortened(result)

    # The agent's sessions are kept nowhere, so there is no chat to find or delete.

    async def chats(self) -> Sequence[str]:
        return []

    async def find_chat(self, prompt: str, known: Callable[[str], bool]) -> str | None:
        return None

    async def delete_chats(self, chats: Sequence[str]) -> Mapping[str, str]:
        return {}


def _need_accepted(receipt: Receipt) -> None:
    if receipt.status in DOUBTFUL:
        raise StepUnavailable(f"The server did not confirm the write: {receipt.outcome}")
