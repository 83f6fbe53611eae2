"""Deciding which messages are the new reply, and whether it is whole. No browser is needed here."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from memdrill.text.words import holds

_STUB = re.compile(
    r"\W*(?:(?:thinking|typing|searching|loading|generating|reasoning|working|analy[sz]ing)"
    r"(?: [\w ]{1,30}(?:\.\.\.|…))?|thought for [\w ]{1,20}|one moment|please wait)?\W*",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Message:
    text: str
    finished: bool = True
    earlier: bool = False  # the very element was there before the prompt was sent
    reasoning: str = ""  # what its "Thinking" panel holds
    folded: bool = False  # it has such a panel, whose text is not in the page
    framed: bool = False  # it holds a frame that the page's own scripts cannot read


@dataclass(frozen=True)
class Snapshot:
    messages: Sequence[Message]  # oldest first
    busy: bool = False
    streaming: bool = False  # the request that carried the prompt is still open
    streamed: bool = False  # it was answered with a stream, which has ended
    at: float = 0  # seconds, on any clock
    was_busy: bool = False  # the busy sign has shown since the prompt was sent
    answer: str = ""  # the body that answered the prompt's request, if that was no stream
    alone: bool = False  # the page has dropped the earlier prompts, and shows only the new one


@dataclass(frozen=True)
class Candidate:
    text: str
    positions: tuple[int, ...]
    messages: tuple[Message, ...] = field(default=(), compare=False)


def _is_stub(text: str) -> bool:
    return len(text) < 80 and bool(_STUB.fullmatch(text))


def went_on(before: Sequence[str], messages: Sequence[Message]) -> bool:
    """Whether the last of the replies that had been read has grown since."""
    grown = (m.text for m in messages[:-1] if m.earlier and m.text not in before)
    return bool(before) and any(text.startswith(before[-1]) for text in grown)


class ReplyWatch:
    """Decides from snapshots of the page when a reply has ended. Silence alone is no end."""

    def __init__(self, before: Sequence[str], grace: float = 0, patience: float = 10) -> None:
        """A page may draw a reply's last words up to `grace` seconds after its finish sign.

        It may show the last reply again, as a placeholder, for up to `patience` seconds.
        """
        self._patience = patience
        self._was_unfinished = False
        self._grace = grace
        self._signed_at = 0.0
        self._before = Counter(before)
        self._signed: str | None = None  # the text when the finish sign was last seen
        self._sign_lied = False
        self._was_busy = False
        self.lacking = "No reply appeared"
        self.begun = False  # the page shows a new message, or is busy
        self.blank = False  # a new message shows that it has finished, and holds no words

    def see(self, snapshot: Snapshot) -> Candidate | None:
        """The reply, if everything says that it has ended."""
        positions = self._new(snapshot.messages) or self._replaced(snapshot)
        new = [snapshot.messages[position] for position in positions]
        text = "\n".join(message.text for message in new if not _is_stub(message.text))
        self._was_busy |= snapshot.busy or snapshot.was_busy
        self.begun = bool(new) or snapshot.busy
        if self._signed is None:
            self._signed_at = snapshot.at
        elif text != self._signed:
            self._sign_lied |= snapshot.at - self._signed_at >= self._grace
        if not new:
            return None
        signed = new[-1].finished and not snapshot.busy
        self._signed = text if signed else None
        self._was_unfinished |= not new[-1].finished and bool(text)
        self.blank = signed and not snapshot.streaming and not text
        if _is_stub(new[-1].text):
            return self._not_yet("The reply stayed empty or a placeholder")
        if not signed or snapshot.streaming:
            return self._not_yet("The reply never showed that it had finished")
        # A sign that came early once, or the last answer's words again, need a second witness.
        doubted = self._sign_lied or (text in self._before and not self._said_again(text, snapshot))
        if doubted and not (snapshot.streamed or self._was_busy):
            return self._not_yet("Nothing reliable showed that the reply had finished")
        return Candidate(text, tuple(positions), tuple(new))

    def _said_again(self, text: str, snapshot: Snapshot) -> bool:
        """Whether the new reply really repeats the last one, and is not a placeholder."""
        rested = snapshot.at - self._signed_at >= self._patience
        return self._was_unfinished or holds(snapshot.answer, text) or rested

    def _replaced(self, snapshot: Snapshot) -> list[int]:
        """Detect a new message on a page that shows only the last exchange."""
        messages = snapshot.messages if snapshot.alone else ()
        return [position for position, message in enumerate(messages) if not message.earlier]

    def _not_yet(self, lacking: str) -> Candidate | None:
        self.lacking = lacking
        return None

    def _new(self, messages: Sequence[Message]) -> list[int]:
        """Find the new messages by text, since a page may drop, redraw or reuse elements."""
        unclaimed = self._before.copy()
        new = []
        for position in sorted(range(len(messages)), key=lambda p: not messages[p].earlier):
            if unclaimed[messages[position].text] > 0:
                unclaimed[messages[position].text] -= 1
            else:
                new.append(position)
        added = [position for position in new if not messages[position].earlier]
        reused = [position for position in new if position == len(messages) - 1]
        return added or reused
