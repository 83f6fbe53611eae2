"""What was tested and how: version, model, driver, and the deletion that the product documents."""

import yaml

from memdrill.record import events as ev
from memdrill.record.configuration import Configuration
from memdrill.record.history import History
from memdrill.report import guided
from memdrill.report.timing import documented_delay
from memdrill.report.wording import sentence
from memdrill.spec.driver import Driver

_STAGES = {"entries": "the saved entries that hold it", "chats": "the chats that hold it"}


def identity(history: History, setup: Configuration) -> str:
    """`version 1.0, model small (as stated)`."""
    version = f"version {setup.version or 'unknown'}{' (as stated)' * setup.version_stated}"
    if setup.scripted:
        return f"{version}, {setup.model}"
    if not setup.model and model_origin(history, setup):
        return f"{version}, no model"
    return f"{version}, model {setup.model or 'unknown'}{' (as stated)' * setup.model_stated}"


def is_scripted(history: History, setup: Configuration) -> bool:
    """Whether the proxy's stand-in or the practice app's assistant answered."""
    return setup.scripted or history.product.driver.verified.how == "sandbox"


def version_origin(history: History, setup: Configuration) -> str | None:
    """Where the version on the scores came from."""
    if setup.version_stated:
        return _stated(setup.read_version)
    if not setup.version:
        return None
    if setup.version_source:
        return f"source: {setup.version_source}"
    if history.product.driver.mcp:
        return "as the server reported it, which may be the version of its framework"
    return _read(history)


def model_origin(history: History, setup: Configuration) -> str | None:
    if setup.scripted:
        return "memdrill's proxy answered in place of a model"
    if setup.model_stated:
        return _stated(setup.read_model)
    if not setup.model:
        modelless = history.product.driver.mcp and not history.product.delivery
        return "the drill called the server's tools itself" if modelless else None
    return "the model behind memdrill's own agent" if history.product.delivery else _read(history)


def _stated(read: str | None) -> str:
    shown = f"; the product itself gave {read}" if read else ""
    return f"stated by the tester, not read from the product{shown}"


def _read(history: History) -> str:
    return guided.NOTED if guided.throughout(history) else "read from the product"


def describe_driver(history: History) -> str:
    """Which driver worked the product, and how far it had been tried before this run."""
    product, driver = history.product, history.product.driver
    if guided.without_driver(history):
        return guided.NO_DIRECTIONS
    name = f"“{driver.name}”" + (f" ({driver.title})" if driver.title else "")
    what = "the file that tells memdrill how to work this product"
    lines = [f"{name}, {guided.DIRECTIONS if guided.throughout(history) else what}."]
    lines += [f"It changes the driver “{driver.extends}”."] if driver.extends else []
    lines += [f"The plug-in “{product.plugin_name}” did the steps."] if product.plugin else []
    return " ".join([*lines, _verification(history), sentence(driver.verified.note)]).strip()


def _verification(history: History) -> str:
    verified = history.product.driver.verified
    when = f" on {verified.date}" if verified.date else ""
    if verified.how == "real":
        return f"Its author checked it against the real product{when}."
    if verified.how == "sandbox":
        return f"Its author checked it{when}, on memdrill's practice app only."
    untried = "Its author had not checked it against the live product before this run."
    if not (history.last(ev.Turn) or history.last(ev.Saved)):
        return untried
    return f"{untried} The evidence here did come from a live run."


def driver_text(driver: Driver) -> str:
    """The driver as YAML, without its addresses, which may be private."""
    data = driver.model_dump(mode="json", exclude_defaults=True, exclude={"url", "origins"})
    return yaml.safe_dump(data, sort_keys=False, allow_unicode=True, width=100)


def deletion_procedure(history: History) -> str:
    """The product's documented way to delete a fact, and whose word that is."""
    driver = history.driver
    if not driver.deletion:
        return "The product documents no way to delete a fact."
    steps = ", then ".join(_STAGES[stage] for stage in driver.deletion)
    lines = [f"To make it forget a fact, delete {steps}."]
    lines.append(documented_delay(history, "deletion"))
    if history.documented:
        lines.append(guided.LOOKED_UP)
    else:
        lines.append(sentence(driver.about.deletion or ""))
        sources = [f"{s.title}, {s.date}" for s in driver.about.sources if s.gives_procedure]
        cited = f", which cites {'; and '.join(sources)}" if sources else ""
        lines.append(f"That is according to the driver “{driver.name}”{cited}.")
    return " ".join(filter(None, lines))


def write_channel(driver: Driver) -> str:
    """How a fact reaches a product that is not told it in chat."""
    return "its write tool" if driver.mcp else "its settings"
