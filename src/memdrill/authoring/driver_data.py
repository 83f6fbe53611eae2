"""Putting learned keys into a driver's data. No browser is needed here."""

import copy
from collections.abc import Collection, Mapping
from typing import Any
from urllib.parse import urlsplit

from pydantic import BaseModel

from memdrill.spec.driver import Chat, Driver, Entries, MemoryDocument, Settings
from memdrill.spec.driver_writing import absolute, relative, with_keys

PLACEHOLDER = "#todo"
_REQUIRED = {"entries": ("row", "empty"), "document": ("text",)}
_SECTIONS: dict[str, type[BaseModel]] = {
    "chat": Chat,
    "settings": Settings,
    "entries": Entries,
    "document": MemoryDocument,
}


def with_changes(driver: Mapping[str, Any], keys: Mapping[str, Any]) -> dict[str, Any]:
    """The driver with these dotted keys, and a placeholder for each that its list still lacks."""
    data = with_keys(copy.deepcopy(dict(driver)), copy.deepcopy(dict(keys)))
    for name, required in _REQUIRED.items():
        if (store := (data.get("settings") or {}).get(name)) is not None:
            store |= {key: PLACEHOLDER for key in required if key not in store}
    return data


def with_switches(
    old: Mapping[str, Any], missed: Collection[str], shown: Mapping[str, Any]
) -> dict[str, Any]:
    """Each switch that was shown takes the name and the promises of one that missed."""
    broken = [n for n in old if any(key.startswith(f"settings.switches.{n}") for key in missed)]
    working = [toggle["control"] for name, toggle in old.items() if name not in broken]
    new = {name: toggle for name, toggle in shown.items() if toggle["control"] not in working}
    names = [*broken, *list(new)[len(broken) :]]
    pairs = zip(names, new.values(), strict=False)
    return {**old, **{name: {**old.get(name, {}), **toggle} for name, toggle in pairs}}


def recorded(driver: Mapping[str, Any], learned: Mapping[str, Any]) -> dict[str, Any]:
    """The driver with these keys. Its `url` is cut back if the product has pages above it."""
    url = driver["url"]
    data = relative(with_changes(driver, learned), url)
    site = "{0.scheme}://{0.netloc}".format(urlsplit(url))
    if relative(data, site) != data:
        data = {**relative(absolute(data, url), site), "url": site}
    return _ordered(data, Driver)


def _ordered(part: Mapping[str, Any], model: type[BaseModel]) -> dict[str, Any]:
    return {
        key: _ordered(part[key], _SECTIONS[key]) if key in _SECTIONS else part[key]
        for key in model.model_fields
        if part.get(key) or part.get(key) is False
    }


def fixed(driver: Mapping[str, Any], url: str, learned: Mapping[str, Any]) -> dict[str, Any]:
    """The driver with these keys, and without the optional parts that are still placeholders."""
    data = relative(with_changes(driver, learned), url)
    settings = data.get("settings") or {}
    for part in ("switches", "entries"):
        if PLACEHOLDER in str(settings.get(part)):
            del settings[part]
    if PLACEHOLDER in str(settings.get("page")):
        del data["settings"]
    return dict(data)
