"""The plan that `memdrill demo` runs."""

import json
from collections.abc import Sequence
from pathlib import Path

from memdrill.errors import InputError
from memdrill.sandbox.variants import TROUBLES, VARIANTS
from memdrill.spec import builtin, yaml_file
from memdrill.spec.loading import LoadedPlan, load_plan
from memdrill.spec.model import suggestion

SHOWCASES = {
    "provenance": "sound,forgetful,shared-store",
    "duplicates": "sound,duplicator,hoarder",
}
INTERVAL = "300ms"
PASSWORD = "a-practice-password"


def chosen_variants(given: str) -> list[str]:
    if given.strip() == "all":
        return list(VARIANTS)
    names = list(dict.fromkeys(name.strip() for name in given.split(",") if name.strip()))
    for name in names or [""]:
        variant, _, trouble = name.partition("~")
        for part, known in ((variant, list(VARIANTS)), (trouble, ["", *TROUBLES])):
            if part not in known:
                hint = suggestion(part, filter(None, known))
                raise InputError(f"--products: the sandbox has no `{name}`. {hint}")
    return names


def demo_plan(
    url: str, variants: Sequence[str], protocol: str, repeats: int | None, folder: Path
) -> LoadedPlan:
    try:
        protocol_file = builtin.locate("protocol", protocol, Path.cwd())
    except LookupError as error:
        raise InputError(f"--protocol: {error}") from None
    products = [
        {
            "name": variant,
            "driver": driver_for(variant, folder),
            "url": f"{url}/{variant}",
            "account": {"email": "taught@sandbox.example", "password": PASSWORD},
            "control": {"email": "control@sandbox.example", "password": PASSWORD},
            "disposable": True,
        }
        for variant in variants
    ]
    plan = {"protocol": str(protocol_file), "interval": INTERVAL, "products": products}
    path = folder / "demo.yaml"
    path.write_text(json.dumps({**plan, **({"repeats": repeats} if repeats else {})}))
    return load_plan(path)


def driver_for(variant: str, folder: Path) -> str:
    """Only `history-only` documents something else: it has no list, and chats are deleted."""
    if variant.partition("~")[0] != "history-only":
        return "sandbox"
    driver = yaml_file.read(builtin.files("driver")["sandbox"]).data
    driver |= {"name": "sandbox-history", "layers": {"chat_history": {}}, "deletion": ["chats"]}
    del driver["settings"]["entries"]
    path = folder / "sandbox-history.yaml"
    path.write_text(json.dumps(driver))
    return str(path)
