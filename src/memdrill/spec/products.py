"""A planned product with its driver applied: where it is, and who will work it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from memdrill.spec import builtin, yaml_file
from memdrill.spec.driver import Driver, merged
from memdrill.spec.model import validate
from memdrill.spec.plan import Account, Guided, PlannedProduct
from memdrill.spec.serving import check_server
from memdrill.spec.terms import Who
from memdrill.spec.yaml_file import Document, Place

PLAN_KEYS: dict[Who, str] = {
    "taught": "account",
    "control": "control",
    "other_space": "other_space",
}
USUAL_GAP = 20
_DEEPEST_EXTENSION = 8
# Nothing is known of a product with no driver, so it may have any layer.
NO_DRIVER = Driver(
    name="none",
    layers={"saved_memory": None, "chat_history": None, "profile": None},
)


def account_key(product: str, who: Who, url: str, account: Account) -> str:
    """The same for every spelling of one account on one server."""
    server = url.lower().replace("//localhost", "//127.0.0.1")
    if server and account.login:
        return f"{server} {account.login}"
    return f"{server or product} {'control' if who == 'control' else 'taught'}"


@dataclass(frozen=True)
class ResolvedProduct:
    planned: PlannedProduct
    driver: Driver
    guided: Guided

    @property
    def urls(self) -> dict[Who, str]:
        """Empty for a product that has no address."""
        usual = self.planned.url or self.driver.url or ""
        return {who: account.url or usual for who, account in self.planned.accounts.items()}

    @property
    def gap(self) -> int | None:
        """The messages between a teaching and a question, if all is in one conversation."""
        usual = USUAL_GAP if self.driver.about.one_thread else None
        return usual if self.planned.gap is None else self.planned.gap or None

    @property
    def keys(self) -> dict[Who, str]:
        accounts = self.planned.accounts.items()
        return {who: account_key(self.planned.name, who, self.urls[who], a) for who, a in accounts}


def named(document: Document, place: Place, shelf: builtin.Shelf, reference: str) -> Document:
    try:
        return yaml_file.read(builtin.locate(shelf, reference, document.path.parent))
    except LookupError as error:
        raise document.error(place, str(error)) from None


def parse_driver(document: Document) -> Driver:
    return validate(Driver, Document(document.path, _extended(document), document.lines))


def load_driver(reference: str) -> Driver:
    """Raises LookupError, with the remedy, if there is no such driver."""
    return parse_driver(yaml_file.read(builtin.locate("driver", reference, Path.cwd())))


def _extended(document: Document, depth: int = 0) -> Any:
    base = document.data.get("extends")
    if not isinstance(base, str):
        return document.data
    if depth == _DEEPEST_EXTENSION:
        raise document.error(("extends",), "these drivers extend each other. Break the circle.")
    inherited = _extended(named(document, ("extends",), "driver", base), depth + 1)
    # A changed driver is no longer the one that was verified.
    changed = {"how": "unverified", "note": f"A changed copy of {inherited.get('name')}."}
    return merged({**inherited, "verified": None}, {"verified": changed, **document.data})


def resolve_product(document: Document, place: Place, planned: PlannedProduct) -> ResolvedProduct:
    driver = NO_DRIVER
    if planned.driver:
        driver = parse_driver(named(document, (*place, "driver"), "driver", planned.driver))
    timeouts = driver.timeouts.model_copy(update=planned.timeouts.model_dump(exclude_unset=True))
    driver = driver.taught_by("settings" if driver.mcp else planned.teach)  # a tool takes entries
    driver = driver.model_copy(update={"timeouts": timeouts})
    check_server(document, place, planned, driver)
    product = ResolvedProduct(planned, driver, _guided(document, place, planned, driver))
    if product.guided != "yes" and not (driver.mcp or planned.plugin):
        _check_automatable(document, place, product)
    for key in ("gap", "other_space") if driver.mcp else ():
        if getattr(planned, key):
            raise document.error((*place, key), f"an MCP server has no use for `{key}`. Remove it.")
    return product


def _guided(document: Document, place: Place, planned: PlannedProduct, driver: Driver) -> Guided:
    if not (planned.driver or planned.plugin):
        if planned.guided != "yes":
            raise document.error(
                place,
                "this product has no `driver`. Name one from `memdrill drivers`, or add "
                "`guided: yes` to be led through the drill by hand.",
            )
    elif driver.about.terms and not planned.permission_to_automate:
        if planned.guided not in (None, "yes"):
            raise document.error(
                (*place, "guided"),
                f"{driver.title or driver.name} has terms on automation. Remove this line, or if "
                "you have its maker's permission, add `permission_to_automate: yes`.",
            )
        return "yes"
    return planned.guided or ("when-needed" if driver.about.terms else "no")


def _check_automatable(document: Document, place: Place, product: ResolvedProduct) -> None:
    driver, urls = product.driver, product.urls
    if product.guided == "no" and (part := driver.chat.lacks()):
        raise document.error(
            (*place, "driver"), f"this driver has no {part}. Add that, or add `guided: yes` here."
        )
    for who, account in product.planned.accounts.items():
        if not urls[who]:
            raise document.error(place, "`url` is missing. Add the product's address.")
        if driver.sign_in and not (account.email or driver.sign_in.by_password_alone):
            raise document.error(
                (*place, PLAN_KEYS[who]),
                f"`{PLAN_KEYS[who]}.email` is missing. Add it, or if the product asks for none, "
                "take it out of the driver's `sign_in`.",
            )
    space = product.planned.other_space
    if space and urls["other_space"] == urls["taught"] and not space.new_chat:
        raise document.error(
            (*place, "other_space"),
            "this would be the first project or character again. Give the second one's `url`, or "
            "its `new_chat` and `sign`.",
        )
    if product.gap and not (
        driver.about.one_thread or (driver.chat.address and driver.chat.prompt)
    ):
        raise document.error(
            (*place, "gap"),
            "this driver cannot open a conversation again. Give it `chat.address` and "
            "`chat.prompt`, or add `guided: yes` here.",
        )
    if not driver.sign_in and urls.get("control") == urls["taught"]:
        raise document.error(
            (*place, "control"),
            "this driver has no `sign_in`, so the control would be the taught account itself. "
            "Give the control the `url` of a second server.",
        )
