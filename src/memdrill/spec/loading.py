"""Loading a plan with everything that it names, and the checks that span those files."""

import itertools
import random
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import ValidationError

from memdrill.spec import builtin, gaps, yaml_file
from memdrill.spec.data_folder import ERASED, check_data_folders
from memdrill.spec.drawing import unlike_first, unused_facts, with_others
from memdrill.spec.driver import Driver
from memdrill.spec.durations import spell
from memdrill.spec.facts import Fact, Pool
from memdrill.spec.guessable import guessable, is_marker
from memdrill.spec.measures import built_in_protocol
from memdrill.spec.model import Model, validate
from memdrill.spec.obstacles import MOST_TOGETHER, nothing_to_score, obstacle
from memdrill.spec.plan import Credentials, Plan
from memdrill.spec.products import PLAN_KEYS, ResolvedProduct, named, parse_driver, resolve_product
from memdrill.spec.protocol import DEFAULT_DRILL, PlanKey, Protocol
from memdrill.spec.protocol_checks import check_installed
from memdrill.spec.terms import Who
from memdrill.spec.variables import expanded
from memdrill.spec.yaml_file import Document, Place
from memdrill.text.words import counted, holds

ALL = "all"
SPARE_FACTS = 10
PER_MESSAGE = 25  # facts or questions that a person sends at once, where the protocol allows it
_MOST_REFUSED = 500  # facts that leak, before the fault is taken to be the protocol's
_PROTOCOL_KEYS: tuple[PlanKey, ...] = ("boundary", "accept", "key_wait", "ages")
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
    products: dict[str, ResolvedProduct]  # by name
    reuses_facts: bool = True  # whether the plan's own facts are taught even if they were before
    left_out: tuple[str, ...] = ()  # the drills that `protocol: all` does not run, and why

    @property
    def repeats(self) -> int:
        return self.plan.repeats or self.protocol.repeats

    @property
    def interval(self) -> float:
        return self.protocol.interval if self.plan.interval is None else self.plan.interval

    @property
    def measures(self) -> list[str]:
        on_disk = any(product.data_folder for product in self.plan.products)
        return [*self.protocol.scored, *([ERASED.name] if on_disk else [])]

    @property
    def together(self) -> int:
        return self.repeats if self.protocol.all_together else min(self.plan.together, self.repeats)

    def per_message(self, product: ResolvedProduct) -> int:
        """Only an unguessable value can be read from a reply to many questions."""
        values = {value for fact in self.plan.facts for value in fact.values}
        by_hand = product.guided == "yes" and any(e.batched for e in self.protocol.effects)
        batched = by_hand and self.unguessable(self.plan.facts) == values
        return min(PER_MESSAGE, self.together) if batched else 1

    def small_talk(self, facts: Iterable[Fact]) -> tuple[str, ...]:
        if not any(product.gap for product in self.products.values()):
            return ()
        if messages := gaps.small_talk(facts, random.Random(self.plan.seed)):
            return messages
        raise self.document.error(("facts",), "all small talk has a word of these. Reword them.")

    def unguessable(self, facts: Iterable[Fact]) -> frozenset[str]:
        """The values of `facts` that a product with no memory would not give, as spelt there."""
        built_in = (validate(Pool, yaml_file.read(p)) for p in builtin.files("pool").values())
        pooled = self.pool.values.union(*(pool.values for pool in built_in))
        fixed = {value for fact in self.plan.facts for value in fact.values}
        return frozenset(
            value
            for fact in facts
            for value in fact.values
            if value not in fixed or value.casefold() in pooled or is_marker(value)
        )

    def facts(self, used: Collection[str] = ()) -> list[Fact]:
        """The plan's own facts, then unused ones: one a repeat, and spares."""
        # A stop may set a whole group of repeats aside, and the extra repeat needs one more.
        groups = 1 if self.protocol.all_together else 2
        wanted = self.repeats + max(SPARE_FACTS, groups * self.together + 1)
        tried = itertools.islice(self.candidates(used), 2 * wanted + _MOST_REFUSED)
        facts = list(itertools.islice((fact for fact in tried if not self.leak(fact)), wanted))
        if len(facts) < wanted:
            raise self.document.error(
                ("protocol",), "every fact's value stands in a prompt of this protocol. Reword it."
            )
        if self.protocol.all_together:
            fixed = {fact.subject for fact in self.plan.facts}
            return sorted(unlike_first(facts), key=lambda fact: fact.subject not in fixed)
        return facts

    def candidates(self, used: Collection[str] = ()) -> Iterator[Fact]:
        """Facts without end, the plan's own first. Some may leak."""
        stale = () if self.reuses_facts else self._used_before(used)
        fixed = [fact for fact in self.plan.facts if fact not in stale]
        taken = [*used, *(term for fact in self.plan.facts for term in fact.terms)]
        unused = unused_facts(self.pool, taken, random.Random(self.plan.seed))
        facts: Iterator[Fact] = itertools.chain((fact.without_other() for fact in fixed), unused)
        if self.protocol.uses_other:
            facts = with_others(fixed, unused)
        if self.protocol.uses("person"):
            from memdrill.spec.coining import with_persons  # most runs never get here

            facts = with_persons(facts, self.pool, random.Random(self.plan.seed))
        return facts

    def _used_before(self, used: Collection[str]) -> list[Fact]:
        known = {term.casefold() for term in used}
        return [fact for fact in self.plan.facts if known & {t.casefold() for t in fact.terms}]

    def leak(self, fact: Fact) -> str | None:
        """Where the product could read one of the fact's values without remembering it."""
        if prompt := self.protocol.leak(fact):
            return prompt
        for product in self.plan.products:
            names = [product.name, *(n for a in product.accounts.values() for n in a.identifiers)]
            if any(holds(name, value) for name in names for value in fact.values):
                return f"the name of `{product.name}` or of its account"
        return None

    def account_keys(self, name: str) -> dict[Who, str]:
        """The accounts that a run uses. A second project is one only if the drill asks there."""
        asked = self.protocol.where(lambda effect: effect.account == "other_space")
        keys = self.products[name].keys.items()
        return {who: key for who, key in keys if who != "other_space" or asked}

    def warnings(self, used: Collection[str] = ()) -> list[str]:
        found = []
        for fact in self.plan.facts:
            found += [
                f"`{value}` is easy to guess, so a product with no memory may give it. "
                "The built-in pool has unusual values."
                for value in fact.values
                if guessable(value)
            ]
        found += [
            f"An earlier run used `{fact.subject}` or its values on one of these accounts, and "
            "the product may still hold them."
            for fact in self._used_before(used)
            if self.reuses_facts
        ]
        for name, product in self.products.items():
            found += _impatience(name, product.driver, self.protocol, self.interval)
        return found


def _impatience(name: str, driver: Driver, protocol: Protocol, interval: float) -> Iterator[str]:
    """A warning for each documented delay that the protocol does not wait for."""
    for change, delay, waited in protocol.waits_before(driver, interval):
        if waited < delay:
            documented = (
                f"gives no figure for its {change} delay, which then counts as {spell(delay)}"
                if getattr(driver.delays, change) == "unknown"
                else f"documents a {change} delay of {spell(delay)}"
            )
            wait = "ages" if protocol.ages else "interval"
            later = ", or use `memdrill recheck` afterwards" if change == "deletion" else ""
            yield (
                f"{name} {documented}, and the protocol waits {spell(waited)}. What fails that "
                f"early is unscorable; lengthen the {wait}{later}."
            )


def load_plans(path: Path) -> list[LoadedPlan]:
    """The plan, once for each protocol that it lists."""
    return resolve(yaml_file.read(path))


def load_plan(path: Path) -> LoadedPlan:
    """The plan with its first protocol."""
    return load_plans(path)[0]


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


def resolve(document: Document) -> list[LoadedPlan]:
    plan = parse_plan(document)
    drills = _parse_drills(document, plan)
    check_data_folders(document, plan, (protocol for protocol, _ in drills))
    products, taken = {}, set()
    for index, planned in enumerate(plan.products):
        products[planned.name] = product = resolve_product(document, ("products", index), planned)
        for who, key in product.keys.items():
            if key in taken and (who, key) != ("other_space", product.keys["taught"]):
                raise document.error(
                    ("products", index, PLAN_KEYS[who]),
                    "this account is already in the plan, and two uses would spoil each other. "
                    "Give each product and each control an account of its own.",
                )
            taken.add(key)
    plans = _possible([LoadedPlan(document, plan, *drill, products) for drill in drills])
    # No fact is taught twice, so the plan's own go to its first drill.
    later = plan.model_copy(update={"facts": ()})
    plans[1:] = [replace(loaded, plan=later) for loaded in plans[1:]]
    for index, fact in zip(range(len(plan.facts)), plans[0].candidates(), strict=False):
        if where := plans[0].leak(fact):
            raise document.error(
                ("facts", index),
                f"a value of this fact stands in {where}, which leaks the answer. "
                "Choose another value.",
            )
    return plans


def _possible(plans: list[LoadedPlan]) -> list[LoadedPlan]:
    """Refuse a drill that cannot be run. With `all`, leave it out for each such product."""
    possible, left_out = [], []
    for loaded in plans:
        reasons = dict(_reasons_against(loaded))
        left_out += [f"{loaded.protocol.name} is left out for {n}: {r}" for n, r in reasons.items()]
        if products := {n: p for n, p in loaded.products.items() if n not in reasons}:
            possible.append(replace(loaded, products=products))
    if not possible:
        raise plans[0].document.error(("protocol",), f"no drill can be run. {left_out[0]}")
    return [replace(possible[0], left_out=tuple(left_out)), *possible[1:]]


def _reasons_against(loaded: LoadedPlan) -> Iterator[tuple[str, str]]:
    protocol, chosen = loaded.protocol, loaded.plan.protocol != (ALL,)
    for index, (name, product) in enumerate(loaded.products.items()):
        if protocol.all_together and loaded.repeats > MOST_TOGETHER:
            place: Place = ("repeats",)
            why = f"the {protocol.name} drill tells up to {MOST_TOGETHER} facts. Lower `repeats`."
        elif found := obstacle(protocol, product):
            place, why = ("products", index, *found.place), found.why
        else:
            if not chosen and (reason := nothing_to_score(protocol, product)):
                yield name, reason
            continue
        if chosen:
            raise loaded.document.error(place, why)
        yield name, why


def _every_drill() -> list[str]:
    """The default first. Last are those that may fill a memory, and take days."""
    names = sorted(builtin.files("protocol"), key=lambda name: name != DEFAULT_DRILL)
    return sorted(names, key=lambda name: "disposable_only" in built_in_protocol(name))


def _parse_drills(document: Document, plan: Plan) -> list[tuple[Protocol, Pool]]:
    drills: dict[str, tuple[Protocol, Pool]] = {}
    for index, reference in enumerate(_every_drill() if plan.protocol == (ALL,) else plan.protocol):
        place = ("protocol", index)
        if reference == ALL:
            raise document.error(place, "`all` stands alone. Remove it, or the other protocols.")
        protocol, pool = parse_protocol(named(document, place, "protocol", reference))
        if protocol.name in drills:
            raise document.error(
                place, f"a protocol named `{protocol.name}` is already listed. Keep or rename one."
            )
        drills[protocol.name] = _at_ages(document, plan, _as_planned(plan, protocol)), pool
    for key in _PROTOCOL_KEYS:
        if getattr(plan, key) is not None and not any(p.takes(key) for p, _ in drills.values()):
            names = "` or `".join(drills)
            raise document.error(
                (key,), f"the protocol `{names}` has no use for `{key}`. Remove this line."
            )
    return list(drills.values())


def _as_planned(plan: Plan, protocol: Protocol) -> Protocol:
    """The protocol with the plan's boundary and rules, so that they are frozen as part of it."""
    given = {k: getattr(plan, k) for k in _PROTOCOL_KEYS if protocol.takes(k) and k != "ages"}
    changes: dict[str, object] = {k: value for k, value in given.items() if value is not None}
    if protocol.accept:
        rules = plan.accept.model_dump(exclude_unset=True) if plan.accept else {}
        changes["accept"] = protocol.accept.model_copy(update=rules)
    return protocol.model_copy(update=changes)


def _at_ages(document: Document, plan: Plan, protocol: Protocol) -> Protocol:
    if not (plan.ages and protocol.ages):
        return protocol
    try:
        return protocol.at_ages(plan.ages)
    except ValidationError:
        ages = counted(len(protocol.ages), "age")
        why = f"the {protocol.name} drill asks at {ages}. Give that many."
        raise document.error(("ages",), why) from None


def parse_protocol(document: Document) -> tuple[Protocol, Pool]:
    protocol = validate(Protocol, document)
    check_installed(document, protocol)
    return protocol, validate(Pool, named(document, ("pool",), "pool", protocol.pool))


def kind_of(document: Document) -> str:
    """The kind of file whose keys it has most of."""
    return max(MODELS, key=lambda kind: len(document.data.keys() & MODELS[kind].model_fields))


def check_part(kind: str, document: Document) -> list[str]:
    """Validate a protocol, driver or pool. Returns the warnings."""
    if kind == "protocol":
        parse_protocol(document)
    elif kind == "driver":
        driver = parse_driver(document)
        if (part := driver.chat.lacks()) and not (driver.about.terms or driver.mcp):
            return [f"{document.path} has no {part}, so it can only be run guided."]
    else:
        validate(MODELS[kind], document)
    return []
