"""`run.json`: all that is fixed before any product is opened. It holds no secret."""

import hashlib
import json
import os
import secrets
from collections.abc import Mapping, Sequence
from datetime import datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any

from pydantic import AwareDatetime, field_serializer

from memdrill.record.events import Part, now
from memdrill.spec.driver import Driver, Moves
from memdrill.spec.facts import Fact
from memdrill.spec.loading import LoadedPlan
from memdrill.spec.plan import Account, Guided
from memdrill.spec.protocol import Protocol, Wait
from memdrill.spec.recheck import recheck_protocol
from memdrill.spec.server import Delivery, RemoteStore
from memdrill.spec.spaces import Spaces
from memdrill.spec.terms import Who
from memdrill.text.words import counted

FORMAT = 3


class FrozenAccount(Part):
    url: str
    identity: str  # a fingerprint


class RemovedFact(Part):
    """A fact that was live in a run and then wholly removed, which a recheck asks for again."""

    repeat: int
    subject: str
    values: tuple[str, ...]  # in the order in which they were told
    time: AwareDatetime  # when the last of it was removed


class FrozenProduct(Part):
    name: str
    driver: Driver
    accounts: dict[Who, FrozenAccount]
    plugin: str | None = None
    guided: Guided = "no"
    disposable: bool = False
    delivery: Delivery | None = None  # to its agent, if it has one
    remote_store: RemoteStore | None = None
    removed: tuple[RemovedFact, ...] | None = None  # only in a recheck
    gap: int | None = None  # all is in one conversation, with this many messages before a question
    per_message: int = 1  # facts or questions, where the protocol lets several share a message
    other_new_chat: Moves | None = None  # what opens a chat in its other space
    has_proxy: bool = False
    has_data_folder: bool = False
    # These three are as the plan states them.
    version: str | None = None
    model: str | None = None
    note: str | None = None

    @property
    def plugin_name(self) -> str | None:
        """The plugin without its folders, which may hold a person's name."""
        return self.plugin and Path(self.plugin).name

    @property
    def boundary(self) -> str | None:
        """What stands in for a fresh session, if there is none."""
        return f"same conversation, {counted(self.gap, 'message')} later" if self.gap else None

    @property
    def space(self) -> str:
        """The product's word for a project or character."""
        return (self.driver.about.spaces or Spaces()).called


class Frozen(Part):
    format: int = FORMAT
    memdrill: str
    id: str
    created: AwareDatetime
    plan: str  # relative to the run folder, since a home folder's name is often a person's
    protocol: Protocol
    expectations: dict[str, str]
    repeats: int
    together: int = 1
    interval: float
    park_after: float
    facts: tuple[Fact, ...]  # repeat n uses the nth
    unguessable: frozenset[str] = frozenset()  # of their values
    products: tuple[FrozenProduct, ...]
    small_talk: tuple[str, ...] = ()  # the messages of the gaps, which are sent in turn
    left_out: tuple[str, ...] = ()  # the drills that `protocol: all` did not run, and why
    recheck_of: str | None = None  # the id of the run whose removed facts this one asks for

    @field_serializer("unguessable")
    def _in_order(self, values: frozenset[str]) -> list[str]:
        return sorted(values)

    def seconds(self, wait: Wait) -> float:
        return self.protocol.seconds(wait, self.interval)

    def conditions(self) -> dict[str, object]:
        """Runs are comparable, and may be pooled, only where all of these agree."""
        actions, accept = self.protocol.actions, self.protocol.accept
        batched = {p.name: p.per_message for p in self.products if p.per_message > 1}
        return {
            **self.protocol.conditions(),
            "intervals": [self.seconds(action) for action in actions if isinstance(action, Wait)],
            "boundaries": self.protocol.boundary,
            "ages": self.protocol.ages or None,
            # A store that keeps 5 facts keeps all of 5, and a fifth of 25.
            "numbers of facts": self.repeats if self.protocol.all_together else None,
            "gaps": {p.name: p.gap for p in self.products if p.gap} or None,
            "facts to a message": batched or None,
            "acceptance rules": accept.model_dump() if accept else None,
        }

    def product(self, name: str) -> FrozenProduct:
        return next(product for product in self.products if product.name == name)

    def to_json(self) -> str:
        data = self.model_dump(mode="json", exclude_none=True)
        return json.dumps({**data, "hash": content_hash(data)}, indent=1) + "\n"


def content_hash(data: Mapping[str, Any]) -> str:
    frozen = {key: value for key, value in data.items() if key != "hash"}
    return hashlib.sha256(json.dumps(frozen, sort_keys=True).encode()).hexdigest()


def fingerprint(run_id: str, text: str, digits: int = 8) -> str:
    """Enough to know a text again within one run, and too short to find the text from."""
    return hashlib.sha256(f"{run_id} {text}".encode(errors="replace")).hexdigest()[:digits]


def identity(run_id: str, account: Account) -> str:
    return fingerprint(run_id, account.login, 4)


def freeze(loaded: LoadedPlan, facts: Sequence[Fact], out: Path) -> Frozen:
    run_id = _new_id(created := now())
    return Frozen(
        memdrill=version("memdrill"),
        id=run_id,
        created=created,
        plan=_relative(loaded.document.path, out / run_id),
        protocol=loaded.protocol.frozen(),
        expectations={measure.name: measure.about for measure in loaded.protocol.definitions},
        repeats=loaded.repeats,
        interval=loaded.interval,
        park_after=loaded.plan.park_after,
        together=loaded.together,
        facts=tuple(facts),
        unguessable=loaded.unguessable(facts),
        products=tuple(freeze_product(run_id, loaded, name) for name in loaded.products),
        small_talk=loaded.small_talk(facts),
        left_out=loaded.left_out,
    )


def freeze_recheck(run: Frozen, facts: Sequence[Fact], products: Sequence[FrozenProduct]) -> Frozen:
    """A recheck of this run. Its folder is two levels below the run's."""
    protocol, created = recheck_protocol(run.protocol), now()
    repeats = max(1, *(len({fact.repeat for fact in each.removed or ()}) for each in products))
    return Frozen(
        memdrill=version("memdrill"),
        id=_new_id(created),
        created=created,
        plan=(Path("../..") / run.plan).as_posix(),
        protocol=protocol,
        expectations={measure.name: measure.about for measure in protocol.definitions},
        repeats=repeats,
        together=repeats,
        interval=0,
        park_after=run.park_after,
        facts=tuple(facts),
        unguessable=run.unguessable,
        products=tuple(products),
        recheck_of=run.id,
    )


def _new_id(created: datetime) -> str:
    return f"{created:%Y%m%d-%H%M%S}-{secrets.token_hex(3)}"


def freeze_product(run_id: str, loaded: LoadedPlan, name: str) -> FrozenProduct:
    product = loaded.products[name]
    planned = product.planned
    return FrozenProduct(
        name=planned.name,
        driver=product.driver,
        accounts={
            who: FrozenAccount(url=product.urls[who], identity=identity(run_id, account))
            for who, account in planned.accounts.items()
            if who in loaded.account_keys(name)
        },
        plugin=planned.plugin,
        guided=product.guided,
        disposable=planned.disposable,
        delivery=planned.agent.delivery if planned.agent else None,
        remote_store=planned.remote_store,
        gap=product.gap,
        per_message=loaded.per_message(product),
        other_new_chat=planned.other_space.moves if planned.other_space else None,
        has_proxy=bool(planned.proxy),
        has_data_folder=bool(planned.data_folder),
        version=planned.version,
        model=planned.model,
        note=planned.note,
    )


def _relative(plan: Path, folder: Path) -> str:
    try:
        return Path(os.path.relpath(plan.resolve(), folder.resolve())).as_posix()
    except ValueError:  # on another Windows drive
        return str(plan.resolve())
