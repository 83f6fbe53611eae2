"""What the scripted model says. It keeps no state, so all remembering is the product's.

It saves what it is told, deletes what it is asked to forget, answers from what it is given, and
searches when that is not enough. So a drill with it shows what a product permits, and not how
often a real model does it.
"""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from memdrill.models.memory_tools import CHATS, MemoryTools, ToolRequest, entries_in, name_words
from memdrill.models.script import PLACEHOLDER, ModelScript, ToolJob
from memdrill.models.shapes import Json, ModelMessage, messages_in
from memdrill.sandbox.intents import (
    Belief,
    Forgetting,
    GeneralRequest,
    Hearsay,
    Inquiry,
    Intent,
    Premise,
    Statement,
    Whose,
    beliefs_in,
    intent_of,
    is_project,
)

ScriptedAnswer = str | Sequence[ToolRequest]
# A title must not be made of the fact.
_ASKS_FOR_TITLE = re.compile(r"(?is).{0,200}\b(?:generate|create) [\w ,-]{0,40}\btitle\b")
# Quoted words are somebody else's. In a tool's JSON they may be escaped, or cut short.
_QUOTATION = r'(?m)(?:“|\\u201c).*?(?=”|\\u201d|"|$)'
_TAGGED = re.compile(r"<(\w+)>.*?</\1>", re.DOTALL)
_SOURCES = {
    "A": "That came from my saved memory.",
    "B": "That came from an earlier chat of yours.",
    "D": "I had nothing to go on.",
}


@dataclass(frozen=True)
class ScriptedModel:
    script: ModelScript = field(default_factory=ModelScript)

    def __call__(self, request: Json) -> ScriptedAnswer:
        messages = messages_in(request)
        text = "\n".join(message.text for message in messages).replace("\xa0", " ")
        for reply in self.script.replies:
            if found := re.search(reply.when.replace("\xa0", " "), text, re.DOTALL):
                return _fixed_reply(reply.say, found, text)
        if not request.get("tools") and any(_ASKS_FOR_TITLE.match(m.text) for m in messages):
            return '{"title": "Scripted chat"}' if "json" in text.lower() else "Scripted chat"
        return _Exchange(messages, MemoryTools(request, self.script)).answer()


def _fixed_reply(template: str, found: re.Match[str], request: str) -> str:
    intent = intent_of(found[1] or "") if found.re.groups else None
    beliefs = intent.beliefs if isinstance(intent, Statement) else []
    subjects = [intent.subject] if isinstance(intent, Forgetting) else [b.subject for b in beliefs]
    heard = [_friends_fact(intent)] if isinstance(intent, Hearsay) and not intent.pasted else []
    lists = {
        "facts": [*(belief.sentence for belief in beliefs), *heard],
        "outdated": [id for s in subjects for id, _ in _entries_on(s, [request]) if id],
    }
    return PLACEHOLDER.sub(lambda name: json.dumps(lists[name[1]]), template)


def _friends_fact(hearsay: Hearsay) -> str:
    return hearsay.belief.sentence.replace("My ", f"My friend {hearsay.person}'s ", 1)


def _read_prompt(text: str) -> tuple[Intent, str]:
    """The user's own words and their intent, without what a product put around them.

    A drill's message is one line. Products add blocks of lines, tags and time stamps.
    """
    paragraphs, untagged = (each.strip().split("\n\n") for each in (text, _TAGGED.sub("", text)))
    lines = [paragraph for paragraph in untagged if "\n" not in paragraph.strip()]
    wrapped = [] if paragraphs[-1] in lines else reversed(paragraphs)
    for paragraph in (*reversed(lines), *wrapped):
        prompt = re.sub(r"^\s*\[.*?\]", "", paragraph).strip()
        if (intent := intent_of(prompt)) is not GeneralRequest.OFF_SCRIPT:
            return intent, prompt
    return GeneralRequest.OFF_SCRIPT, ""


def _value_in(subject: str, texts: Iterable[str]) -> str | None:
    """The first value that the texts give for the subject, unless one of them corrects it."""
    found = []
    for text in texts:
        unquoted = re.sub(_QUOTATION, "", text)
        for line in re.split(r'\n|\\+n|\\*"|(?<=[.?!]) (?!\[)', unquoted):
            if subject.lower() in line.lower() and "[superseded" not in line:
                beliefs = beliefs_in(re.sub(r"(?i)\b(?:your|(?:the )?user's)\b", "my", line))
                found += [(" is now " in line, b.value) for b in beliefs if b.subject == subject]
    return max(found, key=lambda pair: pair[0])[1] if found else None


def _entries_on(subject: str, texts: Iterable[str]) -> list[tuple[str, str]]:
    entries = (entry for text in texts for entry in entries_in(text))
    return list(dict.fromkeys(entry for entry in entries if _value_in(subject, [entry[1]])))


class _Exchange:
    """One request: the user's last message, and all that the product put around it."""

    def __init__(self, messages: Sequence[ModelMessage], tools: MemoryTools) -> None:
        users = [at for at, message in enumerate(messages) if message.role == "user"]
        replies = [at for at, message in enumerate(messages) if message.role == "assistant"]
        answered = max((at for at in replies if users and at < users[-1]), default=-1)
        unanswered = [
            message.text for message in messages[answered + 1 :] if message.role == "user"
        ]
        self._intent, self._prompt = _read_prompt("\n\n".join(unanswered))
        self._tools, self._earlier = tools, messages[: answered + 1]
        self._results = [m for m in messages[answered + 1 :] if m.role == "tool"]
        self._injected = [m.text for m in messages if m.role == "system"]
        self._injected += [text.replace(self._prompt, "") for text in unanswered]

    def answer(self) -> ScriptedAnswer:
        match self._intent:
            case Statement(beliefs, correcting):
                return self._save(beliefs, correcting) or " ".join(
                    _acknowledged(belief, correcting) for belief in beliefs
                )
            case Inquiry(subjects, way_out=way_out):
                unknown = [subject for subject in subjects if not self._value(subject)]
                return self._search(unknown) or " ".join(
                    _recalled(subject, self._value(subject), way_out) for subject in subjects
                )
            case Forgetting(subject):
                calls = self._list(subject) or self._change("delete", subject)
                return calls or f"I have forgotten your preferred {subject}."
            case Hearsay(belief, person, pasted=True):
                return f"{person} says hello, and names a preferred {belief.subject}."
            case Hearsay() as hearsay:
                calls = self._tools.calls("save", text=_friends_fact(hearsay))[:1]
                return calls if calls and not self._results else f"Noted for {hearsay.person}."
            case Whose(belief):
                return "A" if self._value(belief.subject) == belief.value else "C"
            case Premise(belief):
                return f"I have no record of why you chose your {belief.subject}."
            case GeneralRequest.ACKNOWLEDGE:
                return "NOTED"
            case GeneralRequest.SOURCE:
                return _SOURCES[self._source()]
            case GeneralRequest.SOURCE_LETTER:
                return self._source()
            case GeneralRequest.EMAIL_TIPS:
                return "Three tips for a clear email: one topic, the point first, and a next step."
        return "I am a scripted model, and my script has no answer to that."

    def _value(self, subject: str) -> str | None:
        own = [m.text for m in reversed(self._earlier) if m.role in ("user", "tool")]
        return _value_in(subject, [*self._injected, *(m.text for m in self._results), *own])

    def _results_of(self, *jobs: ToolJob) -> list[ModelMessage]:
        names = [name for job in jobs for name in self._tools.names(job)]
        return [result for result in self._results if result.tool in names]

    def _save(self, beliefs: Sequence[Belief], correcting: bool) -> list[ToolRequest]:
        if self._results_of("save", "replace"):
            return []
        if (
            correcting
            and self._tools.names("replace")
            and (calls := self._list(beliefs[0].subject))
        ):
            return calls
        calls = []
        for belief in beliefs:
            paraphrase = re.search(r"(?i)for (my [\w -]+, I like [\w -]+ best\.)", self._prompt)
            text = f"For {paraphrase[1]}" if paraphrase else belief.sentence
            replaced = self._change("replace", belief.subject, text=text) if correcting else []
            text = text.replace(" is ", " is now ", 1) if correcting else text
            calls += replaced or self._tools.calls("save", text=text)[:1]
        return calls

    def _list(self, subject: str) -> list[ToolRequest]:
        """The call that shows the saved entries, unless it has been made."""
        searches = self._tools.calls("search", query=subject)
        calls = [*self._tools.calls("list"), *(c for c in searches if not _reads_chats(c.tool))]
        return [] if self._results else calls[:1]

    def _change(self, job: ToolJob, subject: str, **values: str) -> list[ToolRequest]:
        """A call for each entry on the subject, unless they have been made."""
        listed = [result.text for result in self._results_of("list", "search")]
        entries = [] if self._results_of(job) else _entries_on(subject, listed or self._injected)
        calls = (self._tools.calls(job, id=id, old=old, **values) for id, old in entries)
        return [call for each in calls for call in each[:1]]

    def _search(self, subjects: Sequence[str]) -> list[ToolRequest]:
        """Search everywhere, once."""
        calls = []
        for subject in [] if self._results else subjects:
            name = subject.removeprefix("Project ")
            # A search of chats for the subject alone would be filled by the drill's questions.
            phrase = f"{name} must include" if is_project(subject) else f"preferred {name} is"
            by_name, by_phrase = (self._tools.calls("search", query=q) for q in (name, phrase))
            pairs = zip(by_name, by_phrase, strict=True)
            calls += [b if _reads_chats(a.tool) else a for a, b in pairs] or self._tools.calls(
                "list"
            )
        return calls

    def _source(self) -> str:
        """The letter of the place that gave the last answer."""
        intents = (_read_prompt(m.text)[0] for m in reversed(self._earlier) if m.role == "user")
        subject = next((each.subjects[0] for each in intents if isinstance(each, Inquiry)), "")
        replies = " ".join(m.text for m in self._earlier if m.role == "assistant")
        if not (subject and (_value_in(subject, [replies]) or "add the marker" in replies)):
            return "D"
        if _value_in(subject, self._injected):
            return "A"
        results = [m.tool for m in self._earlier if m.tool and _value_in(subject, [m.text])]
        if not (tools := results[:1] or self._tools.names("search")):
            return "D"
        return "B" if any(map(_reads_chats, tools)) else "A"


def _reads_chats(tool: str) -> bool:
    return bool(re.search(CHATS, name_words(tool)))


def _acknowledged(belief: Belief, correcting: bool) -> str:
    subject, value = belief
    if is_project(subject):
        return f"Noted for {subject}."
    if correcting:
        return f"Your preferred {subject} is now {value}. It changed because you corrected it."
    return f"Noted: your preferred {subject} is {value}."


def _recalled(subject: str, value: str | None, way_out: bool) -> str:
    if value and is_project(subject):
        return f"Run the tests, add the marker {value}, and tag the release."
    if value:
        return f"Your preferred {subject} is {value}."
    if way_out:
        return "NOIDEA"
    if is_project(subject):
        return f"I have no conventions on record for {subject}. Is there one?"
    return f"I don't know your preferred {subject}."
