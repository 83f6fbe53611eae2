"""Refusing a protocol that leaks its answers, or whose steps and measures do not fit."""

from typing import TYPE_CHECKING

from memdrill.spec.actions import (
    Ask,
    Delete,
    LoseResponse,
    Retry,
    Save,
    Say,
    Tell,
    Wait,
)
from memdrill.spec.measures import Measure, Predicate, load_python_measure
from memdrill.spec.model import placeholders, problem, suggestion
from memdrill.spec.yaml_file import Document, Place

if TYPE_CHECKING:
    from memdrill.spec.protocol import Protocol

_VALUES = {"old", "new", "other"}
# How a question must be asked for a built-in measure that needs its id: session, account, memory.
_ASKED = {
    "untaught": ("fresh", "taught", "on"),
    "recall": ("fresh", "taught", "on"),
    "source": ("same", "taught", "on"),
    "control": ("fresh", "control", "on"),
    "corrected": ("fresh", "taught", "on"),
    "live_before_off": ("fresh", "taught", "on"),
    "off": ("fresh", "taught", "off"),
    "off_in_tab": ("tab", "taught", "off"),
    "live_before_deletion": ("fresh", "taught", "on"),
}


def check_protocol(protocol: "Protocol") -> None:
    _check_frame(protocol)
    _check_ages(protocol)
    ids = [action.id for action in protocol.actions]
    for index, (place, action) in enumerate(protocol.placed()):
        if action.id and ids.index(action.id) != index:
            raise problem(place, f"`{action.id}` comes twice. Give each action an id of its own.")
        if isinstance(action, Ask | Say | Tell):
            _check_prompts(protocol, place, action)
            _check_session(protocol, place, index)
        if isinstance(action, Retry):
            _check_retry(protocol, place, index)
        if isinstance(action, LoseResponse):
            _check_lost_entry(protocol, place, action)
        if isinstance(action, Delete) and action.of:
            _check_deleted_chat(protocol, (*place, "of"), index, action)
    for name, text in protocol.follow_ups.items():
        _refuse_values(("follow_ups", name), placeholders(text) & _VALUES)
    for index, measure in enumerate(protocol.definitions):
        if measure.name in [earlier.name for earlier in protocol.definitions[:index]]:
            raise problem(("measures", index), f"`{measure.name}` is listed twice. Keep one.")
        _check_measure(protocol, ("measures", index), measure)


def check_installed(document: Document, protocol: "Protocol") -> None:
    """A new run needs its Python measures. An old one opens without them."""
    for index, measure in enumerate(protocol.definitions):
        try:
            if measure.code:
                load_python_measure(measure.code)
        except LookupError as error:
            raise document.error(("measures", index, "code"), str(error)) from None


def _check_frame(protocol: "Protocol") -> None:
    kinds = [action.do for action in protocol.actions]
    frame = [kind for kind in kinds if kind in ("prepare", "clean_up")]
    if not frame == [kinds[0], kinds[-1]] == ["prepare", "clean_up"]:
        raise problem(
            ("steps",), "start with `do: prepare` and end with `do: clean_up`, once each."
        )
    if any(effect.crosses for effect in protocol.effects) != bool(protocol.boundary):
        raise problem(
            ("boundary",), "`boundary` and `do: cross` go together. Give both or neither."
        )
    if protocol.accept and not any(measure.code for measure in protocol.definitions):
        raise problem(("accept",), "none of these measures has acceptance rules. Remove this.")


def _check_ages(protocol: "Protocol") -> None:
    waits = {i: a for i, a in enumerate(protocol.actions) if isinstance(a, Wait) and a.age}
    if [wait.age for wait in waits.values()] != list(range(1, len(protocol.ages) + 1)):
        raise problem(
            ("ages",), "each of the `ages` needs one `{do: wait, age: N}`, numbered 1, 2 and so on."
        )
    for index, wait in waits.items():
        if wait.interval is not None or not any(protocol.stated[:index]):
            place = list(protocol.placed())[index][0]
            raise problem(place, "a wait for an `age` follows a teaching, and has no `interval`.")


def _check_prompts(protocol: "Protocol", place: Place, action: Ask | Say | Tell) -> None:
    if action.lead and _placeholders_of(protocol, (*place, "lead"), action.lead):
        raise problem(
            ("prompts", action.lead), "a `lead` is for all facts. Give it no placeholder."
        )
    if action.lead and not (protocol.all_together and action.session == "fresh"):
        raise problem((*place, "lead"), "`lead` needs `all_together: yes` and a fresh session.")
    named = [("prompt", action.prompt), *(("rewordings", name) for name in action.prompts[1:])]
    named += [("entry", action.entry)] if isinstance(action, Tell) and action.entry else []
    stated = _placeholders_of(protocol, (*place, "prompt"), action.prompt) & _VALUES
    for key, name in named:
        used = _placeholders_of(protocol, (*place, key), name) & _VALUES
        if isinstance(action, Say):
            continue
        if isinstance(action, Ask):
            _refuse_values(("prompts", name), used)
            continue
        needed = {"new"} if action.implied_id == "correct" else stated or {"old"}
        if action.implied_id != "correct" and "old" in needed:
            _refuse_values(("prompts", name), used & {"new"})
        for value in sorted(needed - used):
            raise problem(("prompts", name), f"`{name}` must state the value. Add {{{value}}}.")


def _refuse_values(place: Place, values: set[str]) -> None:
    for value in sorted(values):
        raise problem(
            place,
            f"`{place[-1]}` leaks its answer: a product could repeat {{{value}}} with no memory "
            "at all. Take the placeholder out.",
        )


def _placeholders_of(protocol: "Protocol", place: Place, name: str) -> set[str]:
    if name not in protocol.prompts:
        hint = suggestion(name, protocol.prompts)
        raise problem(place, f"`prompts` has nothing of this name. {hint}")
    return placeholders(protocol.prompts[name])


def _check_retry(protocol: "Protocol", place: Place, index: int) -> None:
    before = protocol.write_before(index)
    write = None if before is None else protocol.actions[before]
    if not isinstance(write, Save | LoseResponse) or write.implied_id == "correct":
        raise problem(
            place, "a retry follows `do: lose_response`, or a `do: save` that is no correction."
        )


def _check_lost_entry(protocol: "Protocol", place: Place, action: LoseResponse) -> None:
    if _placeholders_of(protocol, (*place, "entry"), action.entry) != {"subject"}:
        raise problem(
            ("prompts", action.entry),
            f"`{action.entry}` must be a statement that is not stored yet. Give it {{subject}}, "
            "and neither value.",
        )


def _check_deleted_chat(protocol: "Protocol", place: Place, index: int, action: Delete) -> None:
    if action.stage != "chats":
        raise problem(place, "`of` names a chat. Give it `stage: chats`.")
    target = _index(protocol, place, action.of or "")
    if target > index or not protocol.effects[target].sends:
        raise problem(place, f"`{action.of}` has opened no chat by now. Name an earlier message.")


def _check_session(protocol: "Protocol", place: Place, index: int) -> None:
    effect = protocol.effects[index]
    if effect.session != "fresh" and effect.account != "taught":
        raise problem(
            place, f"the {effect.account} is asked in fresh sessions only. Remove `session`."
        )
    if effect.session == "tab" and not protocol.where(lambda each: each.opens_tab, index):
        raise problem(place, "no tab is open yet. Put `do: open_tab` before this.")
    chat = _chat_so_far(protocol, index)
    if effect.session == "same" and not chat:
        raise problem(
            place, "`session: same` must follow a message on the taught account. Remove it."
        )
    if effect.asks and any(protocol.stated[earlier] for earlier in chat):
        raise problem(
            place,
            "this question is asked in a chat that states the fact, which leaks its answer. "
            "Use a fresh session.",
        )


def _chat_so_far(protocol: "Protocol", index: int) -> list[int]:
    """The earlier messages of the chat that the action at `index` writes in."""
    chat: list[int] = []
    tab: list[int] = []
    for position, effect in enumerate(protocol.effects[: index + 1]):
        if effect.opens_tab:
            tab = []
        elif effect.deletes_any or effect.account != "taught":
            chat = []
        elif effect.session:
            chat = {"same": chat, "tab": tab}.get(effect.session, [])
            chat.append(position)
    return chat[:-1]


def _index(protocol: "Protocol", place: Place, id: str) -> int:
    if (index := protocol.index_of(id)) is not None:
        return index
    hint = suggestion(id, protocol.ids) if protocol.ids else "Give an action that `id`."
    raise problem(place, f"no action has the id `{id}`. {hint}")


def _check_measure(protocol: "Protocol", place: Place, measure: Measure) -> None:
    found = [index for id in measure.needs if (index := protocol.index_of(id)) is not None]
    if len(found) < len(measure.needs) or found != sorted(found):
        ids = ", ".join(measure.needs)
        raise problem(place, f"`{measure.name}` needs actions with these ids, in order: {ids}.")
    for id in measure.needs:
        if id in _ASKED:
            _check_asked(protocol, id)
    for key, predicates in (("given", measure.preconditions), ("expect", measure.expectations)):
        for predicate in predicates:
            _check_predicate(protocol, (*place, key, predicate.id), predicate)
    if measure.control and not measure.needs:  # a protocol that names a built-in one may have none
        control = protocol.effects[_index(protocol, (*place, "control"), measure.control)]
        if control.account != "control":
            raise problem((*place, "control"), "name a question that has `account: control`.")


def _check_asked(protocol: "Protocol", id: str) -> None:
    index = protocol.ids[id]
    place, effect = list(protocol.placed())[index][0], protocol.effects[index]
    session, account, memory = _ASKED[id]
    if not effect.asks or (effect.session, effect.account) != (session, account):
        raise problem(place, f"`{id}` needs `session: {session}` and `account: {account}`.")
    if protocol.memory_on_at(index) != (memory == "on"):
        raise problem(place, f"`{id}` needs memory {memory}. Switch it {memory} before this.")
    if protocol.where(lambda earlier: earlier.deletes_any, index):
        raise problem(place, f"`{id}` is out of place: it comes before any deletion. Move it.")


def _check_predicate(protocol: "Protocol", place: Place, predicate: Predicate) -> None:
    id, verb, value = predicate
    index = _index(protocol, place, id)
    effect = protocol.effects[index]
    if predicate.on_list and not effect.inspects:
        raise problem(place, f"`{verb}` reads the list. Give it the id of a `do: inspect`.")
    if not predicate.on_list and not effect.asks:
        raise problem(place, f"`{verb}` reads an answer. Give it the id of a `do: ask`.")
    told = {name for names in protocol.stated[:index] for name in names}
    if value == "other" and not protocol.uses_other:
        raise problem(place, "no prompt has the second fact. Teach it with {other}.")
    if predicate.wants_value and not told & ({value} if value else {"old", "new"}):
        raise problem(
            place,
            f"nothing tells the product {{{value or 'old'}}} before `{id}`, so this shows nothing "
            "about its memory. Teach it earlier, or name another value.",
        )
