"""The plans that `memdrill demo` runs."""

import json
from pathlib import Path

from memdrill.errors import InputError
from memdrill.sandbox.intents import Forgetting, GeneralRequest, Hearsay, Premise, intent_of
from memdrill.sandbox.site import Site
from memdrill.sandbox.variants import TROUBLES, VARIANTS
from memdrill.spec import builtin, yaml_file
from memdrill.spec.loading import ALL, LoadedPlan, load_plans, parse_protocol
from memdrill.spec.model import suggestion
from memdrill.spec.products import USUAL_GAP
from memdrill.spec.protocol import Protocol

INTERVAL = "300ms"
AGES = [INTERVAL, "1s", "2s"]
PASSWORD = "a-practice-password"
SHOWCASE_FAULTS = 2
_TOGETHER = 3  # in the default demo, which then visits the settings a third as often
_QUICK = {"timeouts": {"settle": "30ms"}}  # its variants never add to a finished reply


def demo_plans(
    url: str, folder: Path, protocol: str, products: str | None, **keys: int | None
) -> list[LoadedPlan]:
    """Write the plan into `folder` and load it. `keys` are plan keys; None leaves one out."""
    try:
        file = None if protocol == ALL else builtin.locate("protocol", protocol, Path.cwd())
    except LookupError as error:
        raise InputError(f"--protocol: {error}") from None
    drill = parse_protocol(yaml_file.read(file))[0] if file else None
    usual = showcase(drill) if drill else ["sound"]
    paths = usual if products is None else chosen_sites(products)
    ages = len(drill.ages) if drill else len(AGES)
    plan = {
        "protocol": str(file or ALL),
        **({"ages": (AGES + AGES[-1:] * ages)[:ages]} if ages else {}),
        "interval": INTERVAL,
        **({} if products else {"together": _TOGETHER}),
        "products": [_product(url, path, folder) | ({} if products else _QUICK) for path in paths],
        **{key: value for key, value in keys.items() if value is not None},
    }
    return load_plans(_write(folder / "demo.yaml", plan))


def showcase(protocol: Protocol) -> list[str]:
    """`sound`, and a few variants whose faults the protocol's prompts and steps can bring out."""
    intents = [intent_of(prompt.replace("{person}", "Pat")) for prompt in protocol.prompts.values()]
    kinds = [action.do for action in protocol.actions]
    sessions = [getattr(action, "session", None) for action in protocol.actions]
    forgets = any(isinstance(intent, Forgetting) for intent in intents)
    reached = {
        "goldfish": protocol.all_together,
        "gossip": any(effect.account == "other_space" for effect in protocol.effects),
        "muddler": any(isinstance(intent, Hearsay) for intent in intents),
        "nodder": forgets or GeneralRequest.FORGET_LAST in intents,
        "overeraser": forgets and any("{other}" in prompt for prompt in protocol.prompts.values()),
        "eavesdropper": "temporary" in sessions,
        "gullible": any(isinstance(intent, Premise) for intent in intents),
        "blurter": GeneralRequest.EMAIL_TIPS in intents,
        "fake-switch": "switch" in kinds,
        "history-leak": any(effect.removes for effect in protocol.effects),
        "apologizer": "correct" in kinds,
        **dict.fromkeys(("duplicator", "hoarder"), kinds.count("save") > 1),
        **dict.fromkeys(("forgetful", "shared-store"), "cross" in kinds),
    }
    faults = [variant for variant, shows in reached.items() if shows] or ["forgetful"]
    return ["sound", *faults[:SHOWCASE_FAULTS]]


def chosen_sites(given: str) -> list[str]:
    """The paths that `--products` names."""
    if given.strip() == "all":
        return list(VARIANTS)
    paths = list(dict.fromkeys(path.strip() for path in given.split(",") if path.strip()))
    for path in paths or [""]:
        for place, part in enumerate(path.split("~")):
            if part not in (known := TROUBLES if place else VARIANTS):
                hint = suggestion(part, known)
                raise InputError(f"--products: the sandbox has no `{path}`. {hint}")
    return paths


def driver_for(path: str, folder: Path) -> str:
    """`sandbox`, or a driver written into `folder` where the site documents something else."""
    site = Site(path, seed=0)
    driver = yaml_file.read(builtin.files("driver")["sandbox"]).data
    driver["layers"] = {layer: {} for layer in driver["layers"]}  # JSON's null is read as text
    settings = driver["settings"]
    if site.variant == "history-only":
        driver |= {"name": "sandbox-history", "layers": {"chat_history": {}}, "deletion": ["chats"]}
        del settings["entries"]
    elif "document" in site.troubles:
        driver["name"] = "sandbox-document"
        settings["document"] = {"text": "#document", "save": [{"click": "#save-document"}]}
        del settings["entries"]
    elif "two-confirms" in site.troubles:
        driver["name"] = "sandbox-confirm"
        settings["entries"]["delete"].append({"click": ".confirm"})
    if "hash-routes" in site.troubles:
        driver["name"] += "-hash"
        driver["chat"] |= {"new": [{"goto": "/#/"}], "address": "/#/c/{chat}"}
        driver["chat"]["new_temporary"] = [{"goto": "/#/?temporary=1"}]
        settings["open"] = [{"goto": "/#/settings"}]
    if driver["name"] == "sandbox":
        return "sandbox"
    return str(_write(folder / f"{driver['name']}.yaml", driver))


def _product(url: str, path: str, folder: Path) -> dict[str, object]:
    site = Site(path, seed=0)
    return {
        "name": path,
        "driver": driver_for(path, folder),
        "url": f"{url}/{path}",
        "account": {"email": "taught@sandbox.example", "password": PASSWORD},
        "control": {"email": "control@sandbox.example", "password": PASSWORD},
        "other_space": {"url": f"{url}/{path}@second"},
        "disposable": not site.own_entries,
        **({"gap": USUAL_GAP} if site.variant == "short-window" else {}),
    }


def _write(path: Path, data: object) -> Path:
    path.write_text(json.dumps(data, ensure_ascii=False), encoding="utf-8")
    return path
