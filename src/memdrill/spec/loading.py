"""Loading a plan with everything that it names, and the checks that span those files."""

import random
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from memdrill.spec import builtin, yaml_file
from memdrill.spec.driver import Driver
from memdrill.spec.durations import spell
from memdrill.spec.facts import Fact, Pool
from memdrill.spec.guessable import guessable
from memdrill.spec.measures import STAGE_ROLES, Role
from memdrill.spec.model import Model, validate
from memdrill.spec.plan import Credentials, Plan, PlannedProduct
from memdrill.spec.protocol import Ask, Delete, Protocol, Switch, Tell, Wait
from memdrill.spec.variables import expanded
from memdrill.spec.yaml_file import Document, Place
from memdrill.words import holds

SPARE_FACTS = 10
MODELS: dict[str, type[Model]] = {
    "plan": Plan,
    "protocol": Protocol,
    "driver": Driver,
    "pool": Pool,
}


@dataclass(frozen=True)
class LoadedPlan:
    document: Document
    plan: Plan
    protocol: Protocol
    pool: Pool
    drivers: dict[str, Driver]  # by product name, with the plan's choices applied

    @property
    def repeats(self) -> int:
        return self.plan.repeats or self.protocol.repeats

    @property
    def interval(self) -> float:
        return self.protocol.interval if self.plan.interval is None else self.plan.interval

    def facts(self, used: Collection[str] = ()) -> list[Fact]:
        """The plan's own facts, then unused ones from the pool: one a repeat, and spares."""
        fixed = self.plan.facts
        taken = [*used, *(term for fact in fixed for term in fact.terms)]
        drawn = self.pool.draw(taken, random.Random(self.plan.seed))
        facts = [*fixed, *(fact for fact in drawn if not self.leak(fact))]
        if len(facts) < self.repeats:
            raise self.document.error(
                ("repeats",),
                f"{self.repeats} repeats need as many facts, and only {len(facts)} are unused on "
                "these accounts and kept out of the questions. Lower `repeats`, add `facts`, or "
                "give the protocol another `pool`.",
            )
        return facts[: self.repeats + SPARE_FACTS]

    def leak(self, fact: Fact) -> str | None:
        """Where the product could read one of the fact's values without remembering it."""
        for action in self.protocol.actions:
            if isinstance(action, Ask | Tell) and action.do != "correct":
                text = fact.fill(self.protocol.prompts[action.prompt])
                if holds(text, fact.new) or (action.do == "ask" and holds(text, fact.old)):
                    return f"the prompt `{action.prompt}`"
        for product in self.plan.products:
            names = [product.name, *(n for a in product.accounts.values() for n in a.identifiers)]
            if any(holds(name, value) for name in names for value in fact.values):
                return f"the name of `{product.name}` or of its account"
        return None

    def warnings(self, used: Collection[str] = ()) -> list[str]:
        found = []
        for fact in self.plan.facts:
            found += [
                f"`{value}` is easy to guess, so a product with no memory may give it. "
                "The built-in pool has unusual values."
                for value in fact.values
                if guessable(value)
            ]
            if {term.casefold() for term in fact.terms} & {term.casefold() for term in used}:
                found.append(
                    f"An earlier run used `{fact.subject}` or its values on one of these "
                    "accounts, and the product may still hold them."
                )
        for name, driver in self.drivers.items():
            found += [
                f"{name} documents a {change} delay of {spell(delay)}, and the protocol waits "
                f"{spell(waited)}. What fails that early is unscorable; lengthen the interval."
                for change, delay, waited in self._delays(driver)
                if waited < delay
            ]
        return found

    def _delays(self, driver: Driver) -> Iterator[tuple[str, float, float]]:
        probes: dict[str, Role] = {"write": "recall", "correction": "corrected", "disable": "off"}
        if driver.deletion:
            probes["deletion"] = STAGE_ROLES[driver.deletion[-1]]
        for change, role in probes.items():
            if (index := self.protocol.index_of(role)) is not None:
                yield change, getattr(driver.delays, change), self._wait_before(index)

    def _wait_before(self, index: int) -> float:
        waited = 0.0
        for action in reversed(self.protocol.actions[:index]):
            if isinstance(action, Tell | Switch | Delete):
                break
            if isinstance(action, Wait):
                waited += self.interval if action.interval is None else action.interval
        return waited


def load_plan(path: Path) -> LoadedPlan:
    return resolve(yaml_file.read(path))


def parse_plan(document: Document) -> Plan:
    return validate(
        Plan, Document(document.path, expanded(document, document.data), document.lines)
    )


def load_credentials(path: Path, name: str) -> Credentials:
    """One product's accounts. The rest of the plan may have changed, and is not looked at."""
    document = yaml_file.read(path)
    products = document.data.get("products")
    for index, product in enumerate(products if isinstance(products, list) else []):
        place = ("products", index)
        if isinstance(product, dict):
            known = str(expanded(document, product.get("name"), (*place, "name"))).strip()
            if known == name:
                data = {key: product.get(key) for key in Credentials.model_fields}
                lines = {p[2:]: line for p, line in document.lines.items() if p[:2] == place}
                return validate(Credentials, Document(path, expanded(document, data, place), lines))
    raise document.error(("products",), f"the run needs a product named `{name}`. Put it back.")


def resolve(document: Document) -> LoadedPlan:
    plan = parse_plan(document)
    protocol, pool = parse_protocol(_named(document, ("protocol",), "protocol", plan.protocol))
    drivers = {
        product.name: _driver(document, ("products", index), product)
        for index, product in enumerate(plan.products)
    }
    loaded = LoadedPlan(document, plan, protocol, pool, drivers)
    for index, fact in enumerate(plan.facts):
        if where := loaded.leak(fact):
            raise document.error(
                ("facts", index),
                f"a value of this fact stands in {where}, which leaks the answer. "
                "Choose another value.",
            )
    return loaded


def parse_protocol(document: Document) -> tuple[Protocol, Pool]:
    protocol = validate(Protocol, document)
    return protocol, validate(Pool, _named(document, ("pool",), "pool", protocol.pool))


def _named(document: Document, place: Place, shelf: builtin.Shelf, reference: str) -> Document:
    try:
        return yaml_file.read(builtin.locate(shelf, reference, document.path.parent))
    except LookupError as error:
        raise document.error(place, str(error)) from None


def _driver(document: Document, place: Place, product: PlannedProduct) -> Driver:
    driver = validate(Driver, _named(document, (*place, "driver"), "driver", product.driver))
    timeouts = driver.timeouts.model_copy(update=product.timeouts.model_dump(exclude_unset=True))
    return driver.model_copy(update={"teach": product.teach or driver.teach, "timeouts": timeouts})


def check_file(path: Path) -> tuple[str, list[str]]:
    """Validate a file of any kind. Returns the kind and the warnings."""
    document = yaml_file.read(path)
    kind = max(MODELS, key=lambda kind: len(document.data.keys() & MODELS[kind].model_fields))
    if kind == "plan":
        loaded = resolve(document)
        loaded.facts()
        return kind, loaded.warnings()
    if kind == "protocol":
        parse_protocol(document)
    else:
        validate(MODELS[kind], document)
    return kind, []
