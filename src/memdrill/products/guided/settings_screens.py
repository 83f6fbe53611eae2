"""The screens for looking at the memory settings, and for changing something there."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from memdrill.products.base import Entry, Memory, Setup
from memdrill.products.guided.screens import (
    ANYTHING,
    TICKED,
    Answers,
    Field,
    Instruction,
    InvalidAnswer,
    Screen,
    Slip,
)
from memdrill.products.owner_question import OwnerQuestion
from memdrill.spec.terms import Stops
from memdrill.text.matching import holds_value, names_subject

_STATES = {"on": "On", "off": "Off"}
_PROMISES: dict[Stops, str] = {
    "learning": "Only that it stops saving new memories",
    "recall": "Only that it stops using its memories",
}
_FOUND = ("found", "yes")
_SOME = ("list", "some")
_OTHER_SWITCHES = 4
_RELOAD = Instruction("Reload the page, or close and reopen the app. Answer from what it shows.")
_ONLY_THESE = (
    "Never use a button that clears all memories. If an entry also holds something of your own, "
    "leave it."
)
_KEEP_A_COPY = (
    "If the list has memories of yours, copy them to a file of your own. A product whose memory "
    "is full may drop one to make room, and memdrill cannot see your list."
)
_TURNING_ON = (
    "The drill needs memory on, so the product may also remember your own chats meanwhile. At the "
    "end you will be asked to turn it off again. To leave it off, skip this step."
)


def _word(on: bool) -> str:
    return "on" if on else "off"


def question_screen(question: OwnerQuestion) -> Screen[bool]:
    return Screen(
        "question",
        "Decide about one memory",
        lambda answers: answers["answer"] == "yes",
        [Instruction(question.explanation, items=[question.entry])],
        [Field("answer", "choice", question.text, options={"yes": "Yes", "no": "No"})],
    )


@dataclass(frozen=True)
class SettingsForm:
    """The questions of one visit. The person is asked for nothing but what bears on the facts."""

    setup: Setup
    switches: Sequence[str]
    subjects: Sequence[str]
    values: Sequence[str]  # those that the account has been told
    recorded: Mapping[str, bool]  # the states that nothing should have changed
    last: Memory | None = None  # what the person said last time
    list_stale: bool = True  # the product has been told something since then
    with_list: bool = True
    # Nothing has been taught, so an entry on a subject is the owner's, and is not to be copied.
    untaught: bool = False
    moving: Mapping[str, bool] = field(default_factory=dict)

    def look(self) -> Screen[Memory]:
        paths = self.setup.driver.about.paths
        instructions = [
            Instruction("Open the memory settings afresh. Change nothing.", paths.settings)
        ]
        if self.with_list:
            instructions.append(Instruction("Read its list of memories to the end.", paths.entries))
        if self.untaught and self.last is None and not self.setup.disposable:
            instructions.append(Instruction(_KEEP_A_COPY))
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
        screen = self._screen("look", "Look at the memory settings", instructions, fields)
        return replace(screen, recap=self._recap())

    def switch(self, states: Mapping[str, bool]) -> Screen[Memory]:
        about, wanted = self.setup.driver.about, set(states.values())
        instructions = [
            Instruction(f"Turn “{name}” {_word(on)}.", self._where(name) or about.paths.settings)
            for name, on in states.items()
        ]
        # One switch may take others with it.
        steady = {name: was for name, was in self.recorded.items() if wanted == {was}}
        form = replace(self, recorded=steady, moving=states)
        title = f"Turn memory {_word(*wanted)}" if len(wanted) == 1 else "Put the switches back"
        fields = [*form._switch_fields(), *form._list_fields(changed=self.untaught)]
        fields += form._promise_fields()
        warning = None
        if False in wanted:
            warning = "If it offers to delete or reset your memories as well, say no."
        elif self.untaught:
            warning = _TURNING_ON
        screen = form._screen("switch", title, [*instructions, _RELOAD], fields)
        return replace(screen, warning=warning)

    def add(self, text: str, *, interrupted: bool) -> Screen[Memory]:
        instruction = Instruction(
            "Add this to the list of memories, once, even if the list has something like it.",
            self.setup.driver.about.paths.add_entry,
            copy=text,
        )
        warning = "The run stopped at this step. If you added it then, do not add it again."
        screen = self._change("add_entry", "Add a memory", instruction)
        return replace(screen, warning=warning if interrupted else None)

    def edit(self, entry: Entry, text: str) -> Screen[Memory]:
        path = self.setup.driver.about.paths.edit_entry
        instruction = Instruction(f"Edit the memory “{entry.text}” to say this.", path, copy=text)
        return replace(
            self._change("edit_entry", "Edit a memory", instruction), warning=_ONLY_THESE
        )

    def delete(self, entries: Sequence[Entry]) -> Screen[Memory]:
        instruction = Instruction(
            f"Delete {'these' if len(entries) > 1 else 'this'} from the list, and nothing else.",
            self.setup.driver.about.paths.delete_entry,
            items=[entry.text for entry in entries],
        )
        screen = self._change("delete_entries", "Delete the drill's memories", instruction)
        lost = Field("lost", "tick", "One of my own memories went too")
        return replace(screen, warning=_ONLY_THESE, fields=[*screen.fields, lost])

    def _change(self, kind: str, title: str, instruction: Instruction) -> Screen[Memory]:
        fields = [*self._list_fields(changed=True), *self._switch_fields()]
        return self._screen(kind, title, [instruction, _RELOAD], fields)

    def _screen(
        self, kind: str, title: str, instructions: list[Instruction], fields: list[Field]
    ) -> Screen[Memory]:
        return Screen(
            kind, title, self._read, instructions, fields, pictures=True, doubts=self._doubts
        )

    def _terms(self) -> str:
        return ", ".join(f"“{term}”" for term in (*self.subjects, *self.values))

    def _where(self, switch: str) -> str | None:
        note = self.setup.driver.about.switches.get(switch)
        return note.where if note else None

    def _promise_fields(self) -> Iterator[Field]:
        """Asked as a switch goes off, so that no outcome can sway the answer."""
        for number, name in enumerate(self.switches):
            if self.with_list or self.moving.get(name, True) or self.setup.driver.stops(name):
                continue
            heading = f"What do the settings promise while “{name}” is off? Tick none if both."
            for stops, label in _PROMISES.items():
                first = heading if stops == "learning" else None
                yield Field(f"stops_{number}_{stops}", "tick", label, heading=first)

    def _promises(self, answers: Answers) -> dict[str, Stops]:
        ticked = {
            name: [stops for stops in _PROMISES if answers.get(f"stops_{number}_{stops}")]
            for number, name in enumerate(self.switches)
        }
        return {name: only[0] for name, only in ticked.items() if len(only) == 1}

    def _switch_fields(self) -> Iterator[Field]:
        for number, name in enumerate(self.switches):
            initial = ""
            if self.last and name not in self.moving:
                state = self.last.switches.get(name)
                initial = "absent" if state is None else _word(state)
            yield Field(
                f"switch_{number}",
                "choice",
                f"What does the switch “{name}” show?",
                None if self.last else self._where(name),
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
            "Does the list of memories mention any of these, in any words?",
            self._terms(),
            {"some": "Yes", "none": "No", "no_list": "I see no list of memories"},
            initial=state if known else "",
        )
        if self.untaught:
            for number, subject in enumerate(self.subjects):
                yield Field(f"subject_{number}", "tick", f"It mentions “{subject}”", when=_SOME)
            return
        pure, mixed = (
            "\n".join(entry.text for entry in entries or () if known and entry.mixed == wanted)
            for wanted in (False, True)
        )
        yield Field(
            "entries",
            "text",
            "Copy each entry that does, one to a line, repeated ones too",
            "From a longer text, copy only those sentences. Leave out all your own memories.",
            initial=pure,
            when=_SOME,
        )
        label = "An entry mixes a made-up fact with something of my own"
        yield Field("mixes", "tick", label, initial=TICKED if mixed else "", when=_SOME)
        yield Field(
            "mixed",
            "text",
            "Of each such entry, copy only the made-up part, and only here",
            "You will not be asked to delete it.",
            initial=mixed,
            when=("mixes", TICKED),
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
        return [*lines, *listed, f"Nothing {'else ' if listed else ''}mentions {self._terms()}."]

    def _read(self, answers: Answers) -> Memory:
        if answers.get("found") == "no":
            missing = "The person found no memory settings."
            return Memory(mentions_memory=False, missing=missing, guided=True)
        states = {name: answers[f"switch_{n}"] for n, name in enumerate(self.switches)}
        for number in range(_OTHER_SWITCHES):
            if name := self.setup.redactor.clean(answers.get(f"other_{number}", "")):
                states[name] = answers[f"other_{number}_state"]
        switches = {name: state == "on" for name, state in states.items() if state != "absent"}
        lacking = None if switches else "The person found no memory switch."
        lost = bool(answers.get("lost"))
        entries, stops = self._entries(answers), self._promises(answers)
        return Memory(switches, entries, True, lacking, guided=True, lost=lost, stops=stops)

    def _entries(self, answers: Answers) -> list[Entry] | None:
        if answers.get("list", "no_list") == "no_list":
            return None
        entries = [Entry(s) for n, s in enumerate(self.subjects) if answers.get(f"subject_{n}")]
        entries += [
            Entry(line.strip(), mixed=name == "mixed")
            for name in ("entries", "mixed")
            for line in answers.get(name, "").splitlines()
            if line.strip()
        ]
        if answers["list"] == "some" and not entries:
            raise InvalidAnswer("Say what it mentions, below, or choose “No”.", "list")
        return entries

    def _doubts(self, memory: Memory) -> Sequence[Slip]:
        found = [
            Slip(f"“{entry.text}” names none of the made-up facts. Take it out.", "entries")
            for entry in memory.entries or ()
            if not any(names_subject(entry.text, subject) for subject in self.subjects)
            and not any(holds_value(entry.text, value) for value in self.values)
        ][:1]
        if not memory.mentions_memory and (self.last is None or self.last.mentions_memory):
            message = "The report will say that it has no memory settings, and Back cannot undo it."
            found.append(Slip(message, "found"))
        for name, on in memory.switches.items():
            if self.moving.get(name, on) != on:
                found.append(Slip(f"“{name}” was to go {_word(not on)}. Did it jump back?"))
            elif name not in self.moving and self.recorded.get(name, on) != on:
                message = (
                    f"“{name}” was {_word(not on)}, and the drill has not moved it. If it really "
                    f"is {_word(on)} now, the drill of this product ends with no scores."
                )
                found.append(Slip(message))
        return found
