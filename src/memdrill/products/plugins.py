"""Loading a Python Product, from an installed package or from a file."""

import importlib.util
import sys
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType

from memdrill.products.base import Product
from memdrill.spec.model import suggestion

GROUP = "memdrill.products"


def load_plugin(name: str, folder: Path) -> type[Product]:
    """Load an entry point, or `file.py:Class` from the plan's folder.

    Raises LookupError, with the remedy, if the plugin is absent or broken.
    """
    file, _, attribute = name.rpartition(":")
    installed = entry_points(group=GROUP)
    if file.endswith(".py"):
        if not (path := (folder / file).resolve()).is_file():
            raise LookupError(f"there is no file {path}. Give its path from the plan's folder.")
    elif name not in installed.names:
        hint = suggestion(name, sorted(installed.names)) if installed else "Install its package."
        raise LookupError(f"no plugin `{name}` is installed. {hint} Or give file.py:Class.")
    try:
        product = getattr(_module(path), attribute) if file else installed[name].load()
    except Exception as error:
        raise LookupError(f"the plugin `{name}` is broken: {error!r}. Fix it.") from None
    if not (isinstance(product, type) and issubclass(product, Product)):
        raise LookupError(f"the plugin `{name}` is not a subclass of memdrill.Product. Fix it.")
    return product


@cache
def _module(path: Path) -> ModuleType:
    """Import a file once. As for a script, it may import the files beside it."""
    spec = importlib.util.spec_from_file_location(f"memdrill_plugin_{len(sys.modules)}", path)
    assert spec and spec.loader
    sys.path.append(str(path.parent))
    sys.modules[spec.name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
