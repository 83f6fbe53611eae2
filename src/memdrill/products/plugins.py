"""Finding a Python Product by its entry point."""

from importlib.metadata import entry_points

from memdrill.products.base import Product
from memdrill.spec.model import suggestion

GROUP = "memdrill.products"


def load_plugin(name: str) -> type[Product]:
    """Raises LookupError, with the remedy, if the plugin is absent or broken."""
    installed = entry_points(group=GROUP)
    if name not in installed.names:
        hint = suggestion(name, sorted(installed.names)) if installed else "Install its package."
        raise LookupError(f"no plugin `{name}` is installed. {hint}")
    point = installed[name]
    broken = f"the plugin `{name}` ({point.value}) is broken"
    try:
        product = point.load()
    except Exception as error:
        raise LookupError(f"{broken}: {error!r}. Mend it or install it again.") from None
    if not (isinstance(product, type) and issubclass(product, Product)):
        raise LookupError(f"{broken}: it is not a subclass of memdrill.Product. Make it one.")
    return product
