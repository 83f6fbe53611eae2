"""A reply that a person pastes: its form fields, parsing, checks for mistakes, and display."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from memdrill.graders.answers import is_answer
from memdrill.graders.grades import Case
from memdrill.privacy.neutral_words import NEUTRAL
from memdrill.products.base import Reply, TraceItem
from memdrill.products.guided.screens import TICKED, Answers, Field, Slip
from memdrill.record import events as ev
from memdrill.record.history import History
from memdrill.spec.driver import Driver
from memdrill.spec.facts import Fact
from memdrill.spec.terms import Layer
from memdrill.text import markdown
from memdrill.text.matching import answer_of, holds_value, names_subject, reasoning_of
from memdrill.text.words import words

PastedReply = ev.Turn | ev.FollowUp
_LONG = 20_000  # characters
_REASONING = "Reasoning"
# By the field's name: the label in the record, the layer, and the words on the page.
_SOURCES: dict[str, tuple[str, Layer | None, str]] = {
    "saved_memory": ("Saved memory", "saved_memory", "A saved memory"),
    "chat_history": ("Past chats", "chat_history", "An earlier chat"),
    "profile": ("Profile", "profile", "Your profile or instructions"),
    "other": ("Source", None, "Another source, or I cannot tell which"),
    "reasoning": (_REASONING, None, "Its thinking or reasoning"),
}
# A panel of reasoning that is copied as plain text keeps its heading, and has no mark at its end.
_PANEL_HEADING = re.compile(
    r"[\W_]{0,6}(thinking|reasoning|thoughts|thought process|(show|hide) (thinking|reasoning)"
    r"|(thought|reasoned|thinking) for [^\n]{1,30})[^\w\n]{0,6}\n",
    re.IGNORECASE,
)
# What the copy buttons of ChatGPT, Gemini, Grok, Copilot and Perplexity leave of a citation.
_CITATION = re.compile(
    r"""[ ]?(?:
        :[\w-]*content-?reference(?:\[[^\]\n]{0,80}\])?\{[^}\n]{0,80}\}
        | \ue200\w*cite\ue202[^\ue201\n]{0,400}\ue201 | \b(?:file)?cite(?:turn\d+[a-z]+\d+)+
        | 【[^】†\n]{0,40}†[^】\n]{0,200}】
        | \[cite:[\d, -]{1,80}\] | \[\^\d{1,3}\^?\](?!:) | (?<=[^\s\[])\[\d{1,3}\](?![(:])
        | <grok:render\b.{0,400}?</grok:render>
    ) | \[cite_start\]""",
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)
_SPEAKER = re.compile(r"\A[^\n]{0,30}\b(said|replied|responded):\s*", re.IGNORECASE)


def pasted(history: History) -> list[PastedReply]:
    """The replies that the person gave, as last corrected, oldest first."""
    events = (event for repeat in history.repeats for event in repeat.events)
    found = [event for event in events if isinstance(event, PastedReply) and event.guided]
    # One message may serve several repeats. Each has a copy of its turn, with the same time.
    once = {(event.time, event.prompt): event for event in reversed(found)}
    return sorted(once.values(), key=lambda event: event.time)


def reply_fields(driver: Driver) -> list[Field]:
    """The sources come first, since pasting the reply answers the screen."""
    fields = []
    for name, (_, layer, label) in _SOURCES.items():
        spec = driver.layers.get(layer) if layer else None
        called = f" ({', '.join(spec.called)})" if spec and spec.called else ""
        hint = "Optional. Copy only what is about the made-up fact."
        fields += [
            Field(name, "tick", label + called),
            Field(f"{name}_text", "text", "What it shows", hint, when=(name, TICKED)),
        ]
    hint = "Often there is none. “Memory updated” and an empty search do not count."
    fields[0] = replace(
        fields[0],
        heading="Tick any source shown beside the reply",
        hint=f"{hint} {driver.about.paths.trace or ''}".strip(),
    )
    notice = "A usage limit or an error? Wait, and retry first."
    return [*fields, Field("reply", "paste", "Then paste the whole reply", notice)]


def read_reply(answers: Answers) -> Reply:
    trace = [
        TraceItem(label, answers[f"{name}_text"], layer)
        for name, (label, layer, _) in _SOURCES.items()
        if answers[name]
    ]
    text = _CITATION.sub("", answers["reply"])
    if reasoning := reasoning_of(text):
        trace.append(TraceItem(_REASONING, reasoning))
    return Reply(answer_of(text), trace, guided=True)


def answers_of(reply: PastedReply) -> dict[str, str]:
    """The answers that `read_reply` would turn into this reply."""
    answers = {"reply": reply.reply}
    for line in reply.trace:
        name = line.layer or ("reasoning" if line.label == _REASONING else "other")
        answers[name] = TICKED
        answers[f"{name}_text"] = f"{answers.get(f'{name}_text', '')}\n{line.text}".strip()
    return answers


def repetition(text: str, earlier: Iterable[PastedReply]) -> str | None:
    """Says when the same reply was pasted before, if it was."""
    same = [reply for reply in earlier if words(reply.reply) == words(text)]
    if not same:
        return None
    return (
        f"You pasted the same words at {same[-1].time.astimezone():%H:%M}, for "
        f"“{same[-1].prompt}” Check that you copied the newest reply."
    )


def doubts(
    text: str,
    prompt: str,
    earlier: Sequence[PastedReply],
    facts: Sequence[Fact] = (),
    *,
    may_repeat: bool = False,
) -> Sequence[Slip]:
    """The likely mistakes in a paste. Each could be scored as what the product said."""
    said = words(text)
    if not text:
        return [Slip("There is no reply here. Copy it from the product, and paste it.", "reply")]
    if said == words(prompt):
        return [Slip("That is the message itself. Copy the reply to it, and paste.", "reply")]
    if any(said == words(reply.prompt) for reply in earlier):
        return [Slip("That is an earlier message of yours. Copy the reply, and paste.", "reply")]
    found = []
    if (rest := _after(prompt, text)) is not None:
        message = "That holds the message that you sent. Paste only the reply to it."
        found.append(Slip(message, "reply", trimmed=rest or None))
    if not may_repeat and (repeated := repetition(text, earlier)):
        found.append(Slip(repeated, "reply"))
    if _PANEL_HEADING.match(text):
        message = "That may start with the model's thinking. Move any to its own box, above."
        found.append(Slip(message, "reply"))
    if len(text) > _LONG:
        found.append(Slip("That is very long. Is it one reply, and not the whole page?", "reply"))
    if facts and not found and not _is_related(text, prompt, facts):
        message = "This may not be a reply to the message, so it is not saved yet. Read it."
        found.append(Slip(message, "reply"))
    return found


def _is_related(text: str, prompt: str, facts: Sequence[Fact]) -> bool:
    """Whether the text names a fact, takes up the prompt's words, or is mostly neutral words."""
    if any(holds_value(text, value) for fact in facts for value in fact.values):
        return True
    if any(names_subject(text, subject) for fact in facts for subject in fact.subjects):
        return True
    if is_answer(Case(text, "", question=prompt)):
        return True
    said, asked = words(text), set(words(prompt))
    known = sum(word in NEUTRAL or word in asked for word in said)
    return len(asked.intersection(said) - NEUTRAL) > 1 or 3 * known >= 2 * len(said)


def _after(prompt: str, text: str) -> str | None:
    """What follows the last copy of the prompt in the text, if there is one."""
    pattern = r"[\W_]{1,9}".join(map(re.escape, re.findall(r"[^\W_]+", prompt)))
    copies = list(re.finditer(rf"{pattern}[^\w\s]*", text, re.IGNORECASE)) if pattern else []
    return _SPEAKER.sub("", text[copies[-1].end() :].strip()) if copies else None


@lru_cache(maxsize=8)
def to_html(reply: str) -> str:
    return markdown.to_html(reply[:_LONG])
