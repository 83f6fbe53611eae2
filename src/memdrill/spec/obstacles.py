"""What keeps a drill from a product: something that it needs, or nothing that it could score."""

from typing import NamedTuple

from memdrill.spec.products import ResolvedProduct
from memdrill.spec.protocol import Protocol
from memdrill.spec.yaml_file import Place

MOST_TOGETHER = 200  # facts of a drill whose repeats all go together


class Obstacle(NamedTuple):
    place: Place  # within the product's part of the plan
    why: str


def obstacle(protocol: Protocol, product: ResolvedProduct) -> Obstacle | None:
    """Why the drill cannot be run on this product, with the remedy."""
    planned, boundary = product.planned, protocol.boundary
    if protocol.disposable_only and not planned.disposable:
        return Obstacle(
            (),
            f"the {protocol.name} drill may fill this product's memory, and a full memory drops "
            "or merges entries of your own. Use a throwaway account, and add `disposable: yes`.",
        )
    if protocol.where(lambda effect: effect.account == "other_space") and not planned.other_space:
        given = "yes" if product.guided == "yes" else "{url: ...}"
        remedy = "An MCP server has none." if product.driver.mcp else f"Add `other_space: {given}`."
        return Obstacle(
            (), f"the {protocol.name} drill needs a second project or character. {remedy}"
        )
    if planned.server and boundary in ("new_session", "other_machine"):
        return Obstacle(
            ("server",),
            f"a server on stdio lives and ends with its one connection, so `{boundary}` cannot "
            "be tested apart. Use `boundary: restart`, or reach the server by `url`.",
        )
    restarts = planned.restart or planned.server or planned.plugin or product.guided != "no"
    if boundary == "restart" and not restarts:
        by_hand = "" if product.driver.mcp else ", or `guided: when-needed` to do it by hand"
        return Obstacle(
            (), f"nothing restarts this product. Add `restart: [program, argument, ...]`{by_hand}."
        )
    return None


def nothing_to_score(protocol: Protocol, product: ResolvedProduct) -> str | None:
    """Why every measure of the drill would be untested on this product."""
    effects, mcp, agent = protocol.effects, product.driver.mcp, product.planned.agent
    if product.gap and protocol.with_gap.untestable >= set(protocol.measures):
        return "its measures need a value to be absent, and one long conversation still states it."
    if not mcp:
        return None
    if any(effect.session == "temporary" for effect in effects):
        return "an MCP server has no temporary chat and no memory switch."
    learns = agent and agent.delivery == "search" and mcp.agent_writes
    if any(effect.says and not effect.writes for effect in effects) and not learns:
        return "it changes the memory in a chat, which takes an `agent` with tools that write."
    on_store = protocol.by_search or protocol.asks_tasks or any(e.judged_by_store for e in effects)
    return None if agent or on_store else "it reads replies, which takes an `agent`."
