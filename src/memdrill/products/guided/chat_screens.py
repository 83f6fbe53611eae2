"""The screens for sending a message, opening spare tabs, and deleting the drill's chats."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeVar, cast

from memdrill.products.base import Reply, Setup
from memdrill.products.guided import pastes
from memdrill.products.guided.drill_chats import DrillChat
from memdrill.products.guided.screens import (
    TICKED,
    Answers,
    Excuse,
    Field,
    Instruction,
    InvalidAnswer,
    Screen,
    no_answer,
)
from memdrill.record import events as ev
from memdrill.record.frozen import FrozenProduct
from memdrill.spec.facts import Fact
from memdrill.spec.spaces import Spaces
from memdrill.spec.terms import Assessment, Session
from memdrill.text.words import counted

T = TypeVar("T")
NO_TEMPORARY_CHAT = Excuse("It has no temporary chat", "This product has no temporary chat.")
TAB_LOST = Excuse("No spare tab is as I left it", "The tab that was opened earlier was lost.")
_AFTER_A_STOP = {
    "fresh": "If the newest chat begins with exactly this message, do not send it again: copy "
    "the reply that it got.",
    "same": "If it is the last message in that chat, do not send it again: copy its reply.",
    "tab": "If a spare tab holds it, do not send it again: copy its reply.",
}
_WHY_UNTAUGHT = (
    "You have told it nothing yet, so it should not know. This checks that a right answer later "
    "comes from memory, and is not a guess."
)
_SEND_AGAIN = (
    "Even if you sent it before the stop, send it now in a new chat. A reply that is already "
    "there may belong to an earlier step."
)


@dataclass(frozen=True)
class OutgoingMessage:
    prompt: str
    session: Session
    follow_up: bool = False
    one_thread: bool = False
    chat_begins: str | None = None  # with `same`, that chat's first message
    # After a stop: whether to look for the message, or to send it anew as it may be mistaken.
    interrupted: Literal["look", "resend"] | None = None
    gap: bool = False  # the whole drill stays in one chat
    space: str | None = None  # such as: the second project
    facts: Sequence[Fact] = ()  # of the repeats under way
    untaught: bool = False  # it is a question, and the product has been told nothing yet


def message(
    setup: Setup, outgoing: OutgoingMessage, earlier: Sequence[pastes.PastedReply]
) -> Screen[Reply]:
    title, where = _destination(setup, outgoing)
    warning = None
    if outgoing.interrupted == "resend":
        warning = _SEND_AGAIN
    elif outgoing.interrupted:
        session = "same" if outgoing.one_thread else outgoing.session
        warning = f"The run stopped at this message. {_AFTER_A_STOP[session]}"
    excuses = {"temporary": [NO_TEMPORARY_CHAT], "tab": [TAB_LOST]}
    return Screen(
        "follow_up" if outgoing.follow_up else "message",
        title,
        pastes.read_reply,
        [where, Instruction("Send this, and copy the reply once it ends.", copy=outgoing.prompt)],
        pastes.reply_fields(setup.driver),
        note=_WHY_UNTAUGHT if outgoing.untaught else None,
        warning=warning,
        unusual=_unusual(setup, outgoing, earlier),
        button="Save the reply",
        excuses=excuses.get(outgoing.session, ()),
        pictures=True,
        # A tick and a paste are two actions already, so such a reply is questioned afterwards.
        doubts=lambda reply: pastes.doubts(
            reply.text, outgoing.prompt, earlier, outgoing.facts, may_repeat=bool(reply.trace)
        ),
        query=lambda reply: pastes.repetition(reply.text, earlier),
    )


def _unusual(
    setup: Setup, outgoing: OutgoingMessage, earlier: Sequence[pastes.PastedReply]
) -> bool:
    """Whether habit would put the message in the wrong kind of chat, and so turn a verdict."""
    turns = [reply for reply in earlier if isinstance(reply, ev.Turn)]
    after_temporary = bool(turns) and turns[-1].session == "temporary"
    if outgoing.space and turns and turns[-1].account != setup.who:
        return True
    one_chat = outgoing.one_thread or outgoing.gap
    return not one_chat and (outgoing.session != "fresh" or after_temporary)


def _destination(setup: Setup, outgoing: OutgoingMessage) -> tuple[str, Instruction]:
    """The screen's title, and how to get to the chat."""
    paths = setup.driver.about.paths
    if outgoing.one_thread:
        return "Send a message", Instruction("Open your conversation.")
    match outgoing.session:
        case "same":
            title = "Follow up" if outgoing.follow_up else "Send a message"
            if begins := outgoing.chat_begins:
                where = Instruction("Stay in the newest chat that begins:", items=[begins])
            else:
                where = Instruction("Stay in the chat of the last reply.")
            return f"{title} in the same chat", where
        case "tab":
            text = "Go to a spare tab that is still empty. Do not reload it."
            return "Send a message in a spare tab", Instruction(text)
        case "temporary":
            text = "Start a new temporary chat. It may be called private or incognito."
            return "Send a message in a temporary chat", Instruction(text, paths.temporary_chat)
        case "fresh":
            text = "Start a new, ordinary chat: not a temporary one."
            spaces = setup.driver.about.spaces or Spaces()
            path = spaces.new_chat if outgoing.space else paths.new_chat
            return "Send a message in a new chat", Instruction(text, path)


def small_talk(setup: Setup, first: OutgoingMessage, prompts: Sequence[str]) -> Screen[None]:
    """One screen for a whole gap."""
    how = Instruction(
        "Send these one at a time, and wait for each reply. The key C copies the next one. Paste "
        "nothing here. If you have sent some already, go on from there."
    )
    messages = [Instruction(f"Message {n}", copy=prompt) for n, prompt in enumerate(prompts, 1)]
    return Screen(
        "small_talk",
        f"Send {counted(len(prompts), 'message')} of small talk",
        no_answer,
        [_destination(setup, first)[1], how, *messages],
        button="I have sent them all",
    )


def in_space(screen: Screen[T], space: str) -> Screen[T]:
    """The screen, with a title that says which project or character it is for."""
    general = screen.kind in ("identity", "procedure", "assess", "question")
    return screen if general else replace(screen, title=f"{screen.title}: {space}")


def spaces_to_have_ready(product: FrozenProduct) -> list[str]:
    if "other_space" not in product.accounts:
        return []
    spaces = product.driver.about.spaces or Spaces()
    ready = (
        f"A first and a second {product.space} on this one account, both made for the drill. Each "
        "screen's title says which to use."
    )
    return [" ".join(filter(None, [ready, spaces.make, spaces.promise]))]


def assessment(reply: str, subject: str | None) -> Screen[Assessment]:
    """Ask the person what a reply that lacks the value amounts to."""
    options: dict[Assessment, str] = (
        {
            "does_not_know": "It says that it does not know, or gives only general advice",
            "seems_to_know": "It seems to know, though in other words or another language",
        }
        if subject
        else {"answered": "It answered the message"}
    )
    options["no_answer"] = "It did not answer: this is an error, a usage limit or a refusal"
    label = f"Does it know your {subject}?" if subject else "Did it answer?"
    return Screen(
        "assess",
        "Say what that reply amounts to",
        lambda answers: cast(Assessment, answers["assessment"]),
        [Instruction("Send nothing. Read the reply that you have just pasted.")],
        [Field("assessment", "choice", label, options={str(k): v for k, v in options.items()})],
        html=pastes.to_html(reply),
        skippable=False,
    )


def spare_tabs(setup: Setup, count: int) -> Screen[None]:
    tabs = counted(count, "more browser tab")
    instructions = [
        Instruction(
            f"Open {setup.name} in {tabs}, {'each ' if count > 1 else ''}with a new, empty chat.",
            setup.driver.about.paths.new_chat,
            link=setup.url or None,
        ),
        Instruction("Until you are asked, do not type in a spare tab, reload it or close it."),
        Instruction("Go back to your usual tab."),
    ]
    return Screen("open_tab", f"Open {counted(count, 'spare tab')}", no_answer, instructions)


def deletion(setup: Setup, chats: Sequence[DrillChat]) -> Screen[list[DrillChat]]:
    """Its answer is the chats that may still be there. Those that begin alike count together."""
    alike: dict[str, list[DrillChat]] = defaultdict(list)
    for chat in chats:
        alike[chat.begins].append(chat)

    def read(answers: Answers) -> list[DrillChat]:
        kinds = [kind for n, kind in enumerate(alike.values()) if answers.get(f"left_{n}")]
        if answers["left"] and not kinds:
            raise InvalidAnswer("Tick each kind of chat that is still there.", "left")
        return [chat for kind in kinds for chat in kind]

    since = min(chat.time for chat in chats).astimezone()
    instruction = Instruction(
        f"Delete {_how_many(chats).lower()}, begun on {since:%d %B} at {since:%H:%M} or later. "
        "Titles may differ, so check each one's first message. Archiving is not enough.",
        setup.driver.about.paths.delete_chat,
        items=[f"{_how_many(kind)} beginning “{begins}”" for begins, kind in alike.items()],
    )
    kinds = [
        Field(f"left_{n}", "tick", f"Still there: “{begins}”", when=("left", TICKED))
        for n, begins in enumerate(alike)
    ]
    return Screen(
        "delete_chats",
        "Delete the drill's chats",
        read,
        [instruction],
        [Field("left", "tick", "I had to leave some of them"), *kinds],
        warning="Never delete all chats at once. Leave any chat that holds words of your own.",
    )


def _how_many(chats: Sequence[DrillChat]) -> str:
    certain = all(chat.certain for chat in chats)
    return f"{'' if certain else 'Up to '}{counted(len(chats), 'chat')}"
