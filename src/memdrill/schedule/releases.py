"""Whether a product's version or model has changed since a run."""

from dataclasses import replace

from memdrill.errors import ProductError
from memdrill.products.base import Identity
from memdrill.record.configuration import Configuration
from memdrill.record.reading import Record
from memdrill.runner import runs
from memdrill.spec.loading import ALL, LoadedPlan


def changed_since(last: Record, loaded: LoadedPlan, options: runs.Options) -> bool:
    """Raises ProductError if none changed, but one could not be reached."""
    stated = {(p.name, p.version, p.model) for p in last.frozen.products}
    if loaded.plan.protocol == (ALL,):  # that run's drill may have left a product out
        shared = {name: each for name, each in loaded.products.items() if name in last.histories}
        loaded = replace(loaded, products=shared)
    planned = (product.planned for product in loaded.products.values())
    if not {(p.name, p.version, p.model) for p in planned} <= stated:
        return True
    before = {name: Configuration.of(last.histories[name]) for name in loaded.products}
    known = {
        name: Identity(each.read_version, each.read_model, each.version_source)
        for name, each in before.items()
    }
    troubles = []
    for name, seen in runs.identify(loaded, options, known).items():
        if isinstance(seen, ProductError):
            troubles.append(f"The version of {name} could not be read. {seen}")
        elif (seen.version, seen.model) != (known[name].version, known[name].model):
            return True
    if troubles:
        raise ProductError(" ".join(troubles))
    return False


def shows_release(record: Record) -> bool:
    """Whether any product's version or model was read or stated."""
    configurations = map(Configuration.of, record.histories.values())
    return any(each.version or each.model for each in configurations)
