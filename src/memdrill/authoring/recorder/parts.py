"""Which question gives each key of a driver, and putting learned keys into one."""

import copy
import re
from collections.abc import Collection, Iterable, Mapping
from typing import Any
from urllib.parse import urlsplit

from memdrill.authoring.inference.still_view import PLACEHOLDER
from memdrill.spec.driver_writing import relative, with_keys

# `messages` and `rows` ask nothing: they are worked out from a test chat and a test entry.
_QUESTIONS = {
    r"sign_in|dismiss": "sign_in",
    r"chat\.new\b": "new_chat",
    r"chat\.(new_temporary|temporary_sign)": "temporary",
    r"chat\.(composer|send)": "send",
    r"chat\.(delete|list)": "delete_chat",
    r"chat\.(prompt|reply|text|finished|busy|newest|watch_request|address)": "messages",
    r"timeouts": "messages",
    r"settings\.(open|page)": "settings",
    r"settings\.switches": "switch",
    r"settings\.\w+\.open": "list",
    r"settings\.entries\.more": "more",
    r"settings\.entries\.add": "add",
    r"settings\.entries\.edit": "edit",
    r"settings\.(entries\.delete|document\.(edit|save))": "delete",
    r"settings\.(entries|document)($|\.(row|text|empty|request))": "rows",
    r"model": "model",
    r"version": "version",
}
_NESTED = ("chat", "settings", "entries", "document")
_ORDER = """name url origins layers teach deletion timeouts sign_in chat settings version model
dismiss new new_temporary temporary_sign temporary_uses_memory composer send prompt reply open page
switches entries document row text finished busy newest watch_request address list empty request
more add edit editor save delete"""


def question_for(key: str) -> str | None:
    return next((name for pattern, name in _QUESTIONS.items() if re.match(pattern, key)), None)


def questions_for(keys: Iterable[str], driver: Mapping[str, Any]) -> set[str]:
    """The questions that mend these keys. A driver with placeholders is asked what it lacks too."""
    names = {name for key in keys if (name := question_for(key))}
    names |= {"list"} if "rows" in names else set()
    if PLACEHOLDER in str(driver):
        names |= set() if driver.get("chat", {}).get("delete") else {"delete_chat"}
        names |= {"add", "edit", "delete"} if "rows" in names else set()
    return names


def with_switches(
    old: Mapping[str, Any], missed: Collection[str], shown: Mapping[str, Any]
) -> dict[str, Any]:
    """Each switch that was shown takes the place and the name of one that missed."""
    broken = [n for n in old if any(key.startswith(f"settings.switches.{n}") for key in missed)]
    working = [toggle["control"] for name, toggle in old.items() if name not in broken]
    new = {name: toggle for name, toggle in shown.items() if toggle["control"] not in working}
    return {**old, **dict(zip([*broken, *list(new)[len(broken) :]], new.values(), strict=False))}


def flattened(driver: Mapping[str, Any]) -> dict[str, Any]:
    """The driver's keys as a recording names them, but for its placeholders."""
    flat: dict[str, Any] = {}
    for key, value in driver.items():
        if key in _NESTED and value:
            flat |= {f"{key}.{inner}": each for inner, each in flattened(value).items()}
        elif value and PLACEHOLDER not in str(value):
            flat[key] = value
    return flat


def new_driver(name: str, url: str, learned: Mapping[str, Any]) -> dict[str, Any]:
    """The driver's `url` is the whole address, unless the product also has pages above it."""
    keys = relative(with_keys({}, learned), url)
    site = "{0.scheme}://{0.netloc}".format(urlsplit(url))
    if relative(keys, site) != keys:
        url, keys = site, relative(with_keys({}, learned), site)
    # Naming a layer that a driver lacks fails `attribution`, so none is ruled out.
    keys |= {"url": url, "layers": {"saved_memory": {}, "chat_history": {}, "profile": {}}}
    return _ordered({"name": name, **keys})


def _ordered(part: Mapping[str, Any]) -> dict[str, Any]:
    return {
        key: _ordered(part[key]) if key in _NESTED else part[key]
        for key in sorted(part, key=_ORDER.split().index)
        if part[key] or part[key] is False
    }


def mended(driver: Mapping[str, Any], url: str, learned: Mapping[str, Any]) -> dict[str, Any]:
    """The driver with these keys, and without the optional parts that are still placeholders."""
    changes = dict(learned)
    for kind, other in (("entries", "document"), ("document", "entries")):
        if any(key.startswith(f"settings.{kind}.") for key in learned):
            changes = {f"settings.{other}": None, **changes}
    data = relative(with_keys(copy.deepcopy(dict(driver)), changes), url)
    settings = data.get("settings") or {}
    for part in ("switches", "entries"):
        if PLACEHOLDER in str(settings.get(part)):
            del settings[part]
    if PLACEHOLDER in str(settings.get("page")):
        del data["settings"]
    return dict(data)
