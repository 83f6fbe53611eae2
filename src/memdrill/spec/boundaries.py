"""Checking that a product can be taken across the run's boundary."""

from memdrill.spec.conditions import Boundary
from memdrill.spec.products import ResolvedProduct
from memdrill.spec.yaml_file import Document, Place


def check_boundary(
    document: Document, place: Place, product: ResolvedProduct, boundary: Boundary | None
) -> None:
    planned = product.planned
    if planned.server and boundary in ("new_session", "other_machine"):
        raise document.error(
            (*place, "server"),
            f"a server on stdio lives and ends with its one connection, so `{boundary}` cannot "
            "be tested apart. Use `boundary: restart`, or reach the server by `url`.",
        )
    restarts = planned.restart or planned.server or planned.plugin or product.guided != "no"
    if boundary == "restart" and not restarts:
        by_hand = "" if product.driver.mcp else ", or `guided: when-needed` to do it by hand"
        raise document.error(
            place,
            f"nothing restarts this product. Add `restart: [program, argument, ...]`{by_hand}.",
        )
