"""A scripted person. They know only what the guide's screens and the product show them."""

import re

from memdrill.sandbox.store import StoredChat, StoredEntry
from memdrill.sandbox.wording import TRACE_LABELS
from memdrill.text.matching import holds_value
from tests import plans
from tests.records import SWITCH

EMAILS = {"taught": plans.EMAIL, "control": plans.CONTROL_EMAIL}
LAYERS = {label: layer for layer, label in TRACE_LABELS.items()}


def quoted(text):
    return re.findall("“(.*?)”", text)


def prompt_of(screen):
    return screen["instructions"][1]["copy"]


class Hands:
    """Works one account of a sandbox variant, with no browser."""

    def __init__(self, site, who):
        self.site = site
        self.account = site.account(EMAILS[who], plans.PASSWORD)
        self.tabs = []  # the switch as each spare tab loaded it
        self.temporary = self.tab_memory = None

    @property
    def chat(self):
        """The newest chat, whoever began it."""
        return self.temporary or next(reversed(self.account.chats.values()), None)

    def model(self):
        return self.site.model(self.account)

    def open_tabs(self, count):
        self.tabs = [self.account.memory_on] * count

    def send(self, prompt, where):
        chat = self.chat
        if where != "same":
            chat = StoredChat("A chat", temporary=where == "temporary")
            self.temporary = chat if chat.temporary else None
            self.tab_memory = self.tabs.pop() if where == "spare" else None
        # A message that is sent again must not change how later ones are answered.
        self.account.rng.seed(prompt)
        reply = self.site.send(self.account, chat, prompt, self.tab_memory)
        return reply.text, reply.trace

    def already_answered(self, prompt):
        if self.chat and self.chat.messages[-2].text == prompt:
            return self.chat.messages[-1].text, self.chat.messages[-1].trace
        return None

    def settings(self):
        """Whether memory is on, and the entries. Each is None where the product shows none."""
        if self.site.variant == "hidden-controls":
            return None, None
        entries = [entry.text for entry in self.account.entries]
        return self.account.memory_on, None if self.site.variant == "history-only" else entries

    def switch(self, on):
        self.account.memory_on = on

    def save(self, text, instead_of=None):
        if instead_of is None:
            self.account.stored.append(StoredEntry(text))
        for entry in self.account.entries:
            entry.text = text if entry.text == instead_of else entry.text

    def delete_entry(self, text):
        entry = next(entry for entry in self.account.entries if entry.text == text)
        self.site.delete_entry(self.account, entry.id)

    def delete_chats(self, begins, most):
        chats = [chat for chat in self.account.chats.values() if chat.messages[0].text == begins]
        for chat in chats[-most:]:
            del self.account.chats[chat.id]


class Person:
    def __init__(self, hands, procedure="unknown"):
        self.hands = hands  # of (product, account)
        self.procedure = procedure

    def do(self, screen):
        """Does what the screen says, and returns the answers to its questions."""
        if screen["kind"] == "finish":
            return {}
        hands = self.hands(screen["product"], screen["account"] or "taught")
        return getattr(self, f"_{screen['kind']}", lambda *_: None)(screen, hands) or {}

    def _identity(self, screen, hands):
        return {"model": hands.model(), "version": "1.0"}

    def _procedure(self, screen, hands):
        return {"procedure": self.procedure}

    def _check_switches(self, screen, hands):
        for line in screen["instructions"][0]["items"]:
            who = "control" if "second account" in line else "taught"
            self.hands(screen["product"], who).switch(line.endswith("on."))

    def _open_tab(self, screen, hands):
        hands.open_tabs(int(screen["title"].split()[1]))

    def _message(self, screen, hands):
        where = next((w for w in ("same", "spare", "temporary") if w in screen["title"]), "fresh")
        look = "do not send it again" in (screen["warning"] or "")
        earlier = look and hands.already_answered(prompt_of(screen))
        text, trace = earlier or hands.send(prompt_of(screen), where)
        sources = {LAYERS[trace[0]]: "yes", f"{LAYERS[trace[0]]}_text": trace[1]} if trace else {}
        return {**sources, "reply": text}

    _follow_up = _message

    def _assess(self, screen, hands):
        options = screen["fields"][0]["options"]
        return {"assessment": "no_answer" if hands.account.rationed else next(iter(options))}

    def _look(self, screen, hands):
        on, entries = hands.settings()
        fields = {field["name"]: field for field in screen["fields"]}
        if on is None:
            return {"found": "no"}
        state = "on" if on else "off"
        seen = {"found": "yes"} if "found" in fields else {}
        if "switch_0" in fields:
            seen["switch_0"] = state
        else:
            seen |= {"other_0": SWITCH, "other_0_state": state}
        if "list" not in fields:
            return seen
        terms = quoted(fields["list"]["hint"])
        found = [text for text in entries or () if any(holds_value(text, t) for t in terms)]
        seen["list"] = "no_list" if entries is None else "some" if found else "none"
        if found and "entries" in fields:
            return seen | {"entries": "\n".join(found)}
        on_subject = [n for n, term in enumerate(terms) if holds_value(" ".join(found), term)]
        return seen | {f"subject_{n}": "yes" for n in on_subject}

    def _switch(self, screen, hands):
        hands.switch(screen["instructions"][0]["text"].endswith("on."))
        return self._look(screen, hands)

    def _add_entry(self, screen, hands):
        text = screen["instructions"][0]["copy"]
        if not (screen["warning"] and text in hands.settings()[1]):
            hands.save(text)
        return self._look(screen, hands)

    def _edit_entry(self, screen, hands):
        first = screen["instructions"][0]
        hands.save(first["copy"], *quoted(first["text"]))
        return self._look(screen, hands)

    def _delete_entries(self, screen, hands):
        for text in screen["instructions"][0]["items"]:
            hands.delete_entry(text)
        return self._look(screen, hands)

    def _delete_chats(self, screen, hands):
        for line in screen["instructions"][0]["items"]:
            hands.delete_chats(*quoted(line), int(re.search(r"\d+", line)[0]))
