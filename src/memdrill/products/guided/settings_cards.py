"""The cards for looking at the memory settings, and for changing something there."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from memdrill.products.base import Entry, Memory, Setup
from memdrill.products.guided.cards import ANYTHING, Card, Field, Refusal, Step, Values
from memdrill.words import holds

_STATES = {"on": "On", "off": "Off"}
_FOUND = ("found", "yes")
_OTHER_SWITCHES = 4
_RELOAD = "Reload the page, or close and reopen the app. Then answer from what it shows."
_ONLY_THESE = (
    "Never use a button that clears all memories. If an entry also holds something of your own, "
    "change only the drill's words, or choose “I cannot do this step”."
)


def _word(on: bool) -> str:
    return "on" if on else "off"


@dataclass(frozen=True)
class SettingsForm:
    """The questions of one look. The person is asked for nothing but what bears on the fact."""

    setup: Setup
    switches: Sequence[str]
    terms: Sequence[str]  # the subject, then each value that the product has been told
    recorded: Mapping[str, bool]  # the states that nothing should have changed
    last: Memory | None = None  # what the person said last time
    list_stale: bool = True  # the product has been told something since then
    with_list: bool = True

    def look(self) -> Card[Memory]:
        paths = self.setup.driver.about.paths
        steps = [Step("Open the memory settings afresh. Change nothing.", paths.settings)]
        if self.with_list:
            steps.append(Step(f"Look in its list of memories for {self._about()}.", paths.entries))
        options = {
            "yes": "Yes",
            "no": "No. I opened every part of the settings and menus, and none does",
        }
        found = Field(
            "found",
            "choice",
            "Does any part of the settings mention memory or personalisation?",
            options=options,
            initial="" if self.last is None else "yes" if self.last.mentions_memory else "no",
        )
        asked = [*self._switch_fields(), *self._other_switches(), *self._list_fields(changed=False)]
        fields = [found, *(replace(f, when=f.when or _FOUND) for f in asked)]
        card = self._card("look", "Look at the memory settings", steps, fields)
        return replace(card, recap=self._recap())

    def switch(self, name: str, on: bool) -> Card[Memory]:
        about = self.setup.driver.about
        step = Step(f"Turn “{name}” {_word(on)}.", about.switches.get(name, about.paths.settings))
        card = self._change("switch", f"Turn a switch {_word(on)}", step, moved=name)
        warning = "If it offers to delete or reset your memories as well, say no."
        # One switch may take others with it.
        still = replace(self, recorded={n: was for n, was in self.recorded.items() if was == on})
        return replace(card, warning=None if on else warning, doubt=still._doubt)

    def add(self, text: str, *, maybe_added: bool) -> Card[Memory]:
        step = Step(
            "Add this to the list of memories, once, even if the list has something like it.",
            self.setup.driver.about.paths.add_entry,
            copy=text,
        )
        warning = (
            "The drill stopped at this step before. If it was added then, do not add it again."
        )
        card = self._change("add_entry", "Add a memory", step)
        return replace(card, warning=warning if maybe_added else None)

    def edit(self, entry: Entry, text: str) -> Card[Memory]:
        path = self.setup.driver.about.paths.edit_entry
        step = Step(f"Edit the memory “{entry.text}” so that it says this.", path, copy=text)
        return replace(self._change("edit_entry", "Edit a memory", step), warning=_ONLY_THESE)

    def delete(self, entries: Sequence[Entry]) -> Card[Memory]:
        step = Step(
            "Delete this from the list of memories, and nothing else.",
            self.setup.driver.about.paths.delete_entry,
            items=[entry.text for entry in entries],
        )
        card = self._change("delete_entries", "Delete the drill's memory", step)
        return replace(card, warning=_ONLY_THESE)

    def _change(self, kind: str, title: str, step: Step, moved: str | None = None) -> Card[Memory]:
        fields = [*self._switch_fields(moved), *self._list_fields(changed=moved is None)]
        return self._card(kind, title, [step, Step(_RELOAD)], fields)

    def _card(self, kind: str, title: str, steps: list[Step], fields: list[Field]) -> Card[Memory]:
        return Card(kind, title, self._read, steps, fields, pictures=True, doubt=self._doubt)

    def _about(self) -> str:
        return " or ".join(f"“{term}”" for term in self.terms)

    def _switch_fields(self, moved: str | None = None) -> Iterator[Field]:
        for number, name in enumerate(self.switches):
            initial = ""
            if self.last and name != moved:
                state = self.last.switches.get(name)
                initial = "absent" if state is None else _word(state)
            yield Field(
                f"switch_{number}",
                "choice",
                f"What does the switch “{name}” show?",
                None if self.last else self.setup.driver.about.switches.get(name),
                {**_STATES, "absent": "It is not there"},
                initial,
            )

    def _other_switches(self) -> Iterator[Field]:
        for number in range(_OTHER_SWITCHES):
            another = "another" if number or self.switches else "a"
            yield Field(
                f"other_{number}",
                "line",
                f"Is there {another} switch for memory, or for the use of past chats?",
                "If there is, type its name. If not, leave this empty.",
                when=(f"other_{number - 1}", ANYTHING) if number else None,
            )
            label, when = "What does that switch show?", (f"other_{number}", ANYTHING)
            yield Field(f"other_{number}_state", "choice", label, options=_STATES, when=when)

    def _list_fields(self, *, changed: bool) -> Iterator[Field]:
        if not self.with_list:
            return
        entries = self.last.entries if self.last else None
        known = self.last is not None and not changed and (entries is None or not self.list_stale)
        state = "no_list" if entries is None else "some" if entries else "none"
        yield Field(
            "list",
            "choice",
            f"Does the list of memories mention {self._about()}?",
            options={"some": "Yes", "none": "No", "no_list": "I see no list of memories"},
            initial=state if known else "",
        )
        yield Field(
            "entries",
            "text",
            "Copy each entry that does, one to a line, repeated ones too",
            "From a longer text, copy only those sentences. Leave out all your own memories.",
            initial="\n".join(entry.text for entry in entries or ()) if known else "",
            required=True,
            when=("list", "some"),
        )

    def _recap(self) -> list[str]:
        last = self.last
        if last is None or (self.with_list and last.entries is not None and self.list_stale):
            return []
        if not last.mentions_memory:
            return ["No part of the settings mentions memory or personalisation."]
        lines = [f"“{name}” is {_word(on)}." for name, on in last.switches.items()]
        lines = lines or ["There is no switch for memory."]
        if not self.with_list:
            return lines
        if last.entries is None:
            return [*lines, "There is no list of memories."]
        listed = [f"The list has: {entry.text}" for entry in last.entries]
        return lines + (listed or [f"Nothing in the list mentions {self._about()}."])

    def _read(self, values: Values) -> Memory:
        if values.get("found") == "no":
            missing = "The person found no memory settings."
            return Memory(mentions_memory=False, missing=missing, guided=True)
        states = {name: values[f"switch_{n}"] for n, name in enumerate(self.switches)}
        for number in range(_OTHER_SWITCHES):
            if name := self.setup.redactor.clean(values.get(f"other_{number}", "")):
                if states.get(name, "absent") != "absent":
                    raise Refusal("You have given this switch already.", f"other_{number}")
                states[name] = values[f"other_{number}_state"]
        switches = {name: state == "on" for name, state in states.items() if state != "absent"}
        lacking = None if switches else "The person found no memory switch."
        return Memory(switches, self._entries(values), True, lacking, guided=True)

    def _entries(self, values: Values) -> list[Entry] | None:
        if values.get("list", "no_list") == "no_list":
            return None
        lines = [line.strip() for line in values.get("entries", "").splitlines() if line.strip()]
        for number, line in enumerate(lines, 1):
            if not any(holds(line, term) for term in self.terms):
                message = f"Line {number} does not mention {self._about()}. Take it out."
                raise Refusal(message, "entries")
        return [Entry(line) for line in lines]

    def _doubt(self, memory: Memory) -> str | None:
        for name, on in memory.switches.items():
            if self.recorded.get(name, on) != on:
                return (
                    f"“{name}” was {_word(not on)}, and the drill has not moved it. If it really "
                    f"is {_word(on)} now, the drill of this product ends with no scores."
                )
        return None
