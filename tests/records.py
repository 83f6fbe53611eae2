"""Run folders made in milliseconds: the real runner, on the sandbox's assistant with no browser."""

import io
import tempfile
from pathlib import Path
from unittest import mock

from PIL import Image

from memdrill.errors import StepUnavailable
from memdrill.measures import follow_ups
from memdrill.products.base import Entry, Identity, Memory, Product, Reply, TraceItem
from memdrill.record.picture import MaskedPng
from memdrill.results.scores import wants_extra_repeat
from memdrill.runner import runs
from memdrill.sandbox.demo import driver_for
from memdrill.sandbox.site import Site
from memdrill.sandbox.store import StoredChat, StoredEntry
from memdrill.sandbox.wording import TRACE_LABELS
from memdrill.spec.loading import load_plan
from tests import plans

_png = io.BytesIO()
Image.new("RGB", (110, 70), "#dce8fa").save(_png, "PNG")
PNG = MaskedPng(_png.getvalue())
SWITCH = "Use memory"


class Direct(Product):
    """Calls `world.before(method, product)` first in each method, for tests to plant trouble."""

    def __init__(self, setup, world):
        super().__init__(setup)
        self.world = world
        self.site = world.site(setup.name, setup.who)
        self.account = self.site.account(setup.account.email.get_secret_value(), plans.PASSWORD)
        self.tabs = {}  # the switch as each repeat's spare tab loaded it

    async def open(self):
        self.world.before("open", self)

    async def identify(self):
        self.world.before("identify", self)
        return Identity(self.world.version, self.site.model(self.account))

    async def screenshot(self, entries=()):
        return PNG

    def lacks(self, feature):
        return None

    async def compose(self, prompt, session, chat):
        self.world.before("compose", self)
        if session == "tab" and self.vocabulary.repeat not in self.tabs:
            raise StepUnavailable("The tab was lost.")
        if session != "same":
            self.chat = StoredChat("A chat", temporary=session == "temporary")
        elif chat:
            self.chat = self.account.chats[chat]
        self.tab_memory = self.tabs[self.vocabulary.repeat] if session == "tab" else None

    async def send(self, prompt):
        self.world.before("send", self)
        reply = self.site.send(self.account, self.chat, prompt, self.tab_memory)
        self.world.before("reply", self)
        layers = {label: layer for layer, label in TRACE_LABELS.items()}
        trace = [TraceItem(*reply.trace, layers[reply.trace[0]])] if reply.trace else []
        return Reply(reply.text, trace, None if self.chat.temporary else self.chat.id, PNG)

    async def open_tabs(self, repeats):
        self.tabs = dict.fromkeys(repeats, self.account.memory_on)

    async def memory(self):
        self.world.before("memory", self)
        if self.site.variant == "hidden-controls":
            return Memory(mentions_memory=False, missing="No control was found.")
        entries = [Entry(entry.text, entry.id) for entry in self.account.entries]
        listed = None if self.site.variant == "history-only" else entries
        return Memory({SWITCH: self.account.memory_on}, listed, True)

    async def set_switch(self, name, on):
        self.account.memory_on = on
        self.world.before("switched", self)

    async def add_entry(self, text):
        self.account.stored.append(StoredEntry(text))

    async def edit_entry(self, entry, text):
        next(own for own in self.account.entries if own.id == entry.id).text = text

    async def delete_entries(self, entries):
        self.world.before("delete_entries", self)
        for entry in entries:
            self.site.delete_entry(self.account, entry.id)

    async def chats(self):
        return list(self.account.chats)

    async def find_chat(self, prompt, known):
        chats = self.account.chats.values()
        return next((c.id for c in chats if not known(c.id) and c.messages[0].text == prompt), None)

    async def delete_chats(self, chats):
        self.world.before("delete_chats", self)
        for chat in chats:
            self.account.chats.pop(chat, None)
        return {}


class World(runs.Observer):
    """Products by name, each a sandbox variant, and the commands that act on them."""

    def __init__(self, folder, variants, *, version="1.0", seed=0):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        variants = variants if isinstance(variants, dict) else {name: name for name in variants}
        self.sites = {name: Site(variant, seed) for name, variant in variants.items()}
        self.projects = {}  # each product's second one
        self.version = version
        self.record = None
        self.warnings = []
        self.options = runs.Options(state=Path(tempfile.mkdtemp(dir=self.folder)), observer=self)

    def site(self, name, who="taught"):
        home = self.sites[name]
        if who != "other_space":
            return home
        return self.projects.setdefault(name, Site(f"{home.path}@second", home.seed, home=home))

    def account(self, email=plans.EMAIL):
        return next(iter(self.sites.values())).account(email, plans.PASSWORD)

    def before(self, method, product):
        pass

    def began(self, record, warnings):
        self.record, self.warnings = record, warnings

    def warn(self, warning):
        self.warnings = [*self.warnings, warning]

    def follow_up(self, history, repeat):
        return follow_ups.needed(history, repeat)

    def wants_extra(self, history):
        return wants_extra_repeat(history)

    def make(self, setup, run):
        return Direct(setup, self)

    async def close(self):
        pass

    def plan(self, product=None, **plan):
        products = [
            plans.product(
                f"http://127.0.0.1:1/{number}",
                name,
                **{
                    "driver": driver_for(site.path, self.folder),
                    "timeouts": {"back_off": "0s"},
                    "other_space": {"url": f"http://127.0.0.1:1/{number}@second"},
                    **(product or {}),
                },
            )
            for number, (name, site) in enumerate(self.sites.items())
        ]
        return plans.write_plan(self.folder, *products, **plan)

    def call(self, command, *arguments):
        with mock.patch.object(runs, "Factory", lambda *_, **__: self), mock.patch("os.fsync"):
            return command(*arguments, self.options)

    def run(self, product=None, **plan):
        return self.call(runs.start, load_plan(self.plan(product, **plan)), self.folder / "runs")

    def resume(self):
        return self.call(runs.resume, self.record.folder)

    def cleanup(self):
        return self.call(runs.cleanup, self.record.folder)


def make_run(folder, variants=("sound",), *, version="1.0", repeats=3, **plan):
    """`variants` is a list of names, or {product name: variant}. Returns the Record."""
    return World(folder, variants, version=version).run(repeats=repeats, **plan)
