"""Loading and checking plans, with the Python products that they name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from memdrill.report.forecast import forecast
from memdrill.spec import loading, yaml_file
from memdrill.spec.loading import LoadedPlan


@dataclass(frozen=True)
class CheckedFile:
    kind: str  # such as "plan"
    warnings: Sequence[str]
    forecast: Sequence[str] = ()  # what a plan can show, and what it will take


def load_plans(source: Path | Mapping[str, object]) -> list[LoadedPlan]:
    """The plan in a file or a mapping, once for each protocol that it lists."""
    if isinstance(source, Mapping):
        return _resolve(yaml_file.Document(Path("<plan>"), as_typed(source)))
    return _resolve(yaml_file.read(source))


def check_file(path: Path) -> CheckedFile:
    """Validate a file of any kind."""
    document = yaml_file.read(path)
    kind = loading.kind_of(document)
    if kind != "plan":
        return CheckedFile(kind, loading.check_part(kind, document))
    plans = _resolve(document)
    warnings = dict.fromkeys(warning for loaded in plans for warning in loaded.warnings())
    return CheckedFile(kind, list(warnings), forecast(plans))


def as_typed(value: object) -> object:
    """The value as the YAML reader would give it: lists, dicts and text."""
    if isinstance(value, Mapping):
        return {str(key): as_typed(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [as_typed(item) for item in value]
    return None if value is None else str(value)


def _resolve(document: yaml_file.Document) -> list[LoadedPlan]:
    plans = loading.resolve(document)
    for index, product in enumerate(plans[0].plan.products):
        if product.plugin:
            from memdrill.products.plugins import load_plugin

            try:
                load_plugin(product.plugin, document.path.parent)
            except LookupError as error:
                raise document.error(("products", index, "plugin"), str(error)) from None
    return plans
