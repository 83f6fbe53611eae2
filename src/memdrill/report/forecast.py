"""What a plan's repeats can show, and how many messages and how long they will take."""

import math
from collections.abc import Iterator, Sequence

from memdrill.results.statistics import ENOUGH, percent, upper_bound
from memdrill.spec.durations import spell
from memdrill.spec.loading import LoadedPlan
from memdrill.spec.products import ResolvedProduct
from memdrill.text.words import counted

# Round figures for a message with its share of the work in the settings.
_SECONDS_AUTOMATED, _SECONDS_BY_HAND = 10, 45
_TIGHT_RATE, _TIGHT_REPEATS = 0.1, 29


def forecast(plans: Sequence[LoadedPlan]) -> list[str]:
    lines = [line for loaded in plans for line in _describe(loaded)]
    if len(plans) > 1:
        total = sum(_waiting(loaded) + _working(loaded) for loaded in plans)
        lines.append(f"The drills run in turn, and take about {_roughly(total)} in all.")
    return [*lines, *plans[0].left_out]


def messages(loaded: LoadedPlan, product: ResolvedProduct) -> int:
    """How many messages the planned repeats send to a product that can take every step."""
    if product.driver.mcp and not product.planned.agent:
        return 0
    accounts, in_chat = product.planned.accounts, product.driver.teach == "chat"
    effects = (e for e in loaded.protocol.performed(product.gap) if in_chat or not e.writes)
    sent = [effect for effect in effects if effect.sends and effect.account in accounts]
    groups, per_message = math.ceil(loaded.repeats / loaded.together), loaded.per_message(product)
    return loaded.protocol.messages(sent, loaded.repeats, groups, product.gap, per_message)


def _describe(loaded: LoadedPlan) -> Iterator[str]:
    repeats, bound = loaded.repeats, upper_bound(0, loaded.repeats)
    what = "fact" if loaded.protocol.all_together else "repeat"
    together = f", {loaded.together} together" if loaded.together > 1 and what == "repeat" else ""
    if ages := ", ".join(map(spell, loaded.protocol.ages)):
        together += f", asked after {ages}"
    yield f"{loaded.protocol.name}: {counted(repeats, what)}{together}."
    more = f" It takes {_TIGHT_REPEATS} to bring that to {percent(_TIGHT_RATE)}."
    yield (
        f"  With no failure in {counted(repeats, 'try', 'tries')}, it could still fail in up "
        f"to {percent(bound)} of tries.{more if bound > _TIGHT_RATE else ''}"
    )
    if repeats < ENOUGH:
        yield f"  It takes {ENOUGH} repeats to call a result consistent."
    for name, product in loaded.products.items():
        if count := messages(loaded, product):
            yield f"  {name}: up to {counted(count, 'message')}, besides follow-ups."
            if product.gap:
                yield from _describe_gap(loaded, name, product.gap)
        else:
            yield f"  {name}: no messages, only calls of its tools."
    by_hand = any(product.guided == "yes" for product in loaded.products.values())
    pace = f"{_SECONDS_BY_HAND}s by hand" if by_hand else f"{_SECONDS_AUTOMATED}s"
    waiting = _waiting(loaded)
    yield (
        f"  About {_roughly(waiting + _working(loaded))}: {spell(waiting)} of waits, and {pace} "
        "for each message."
    )
    if max(_waits(loaded), default=0) > loaded.plan.park_after:
        yield "  It parks at its long waits; `memdrill resume` or `memdrill schedule` goes on."


def _describe_gap(loaded: LoadedPlan, name: str, gap: int) -> Iterator[str]:
    yield f"  {name}: one conversation, with {counted(gap, 'message')} of small talk to a gap."
    if names := [m for m in loaded.protocol.measures if m in loaded.protocol.with_gap.untestable]:
        yield f"  {name}: untested, as they need the value to be absent: {', '.join(names)}."


def _waits(loaded: LoadedPlan) -> list[float]:
    """Those of the product that waits longest."""
    each = (loaded.protocol.waits(loaded.interval, p.gap) for p in loaded.products.values())
    return max((list(waits.values()) for waits in each), key=sum)


def _waiting(loaded: LoadedPlan) -> float:
    return math.ceil(loaded.repeats / loaded.together) * sum(_waits(loaded))


def _working(loaded: LoadedPlan) -> float:
    """Automated products go side by side, but one person does all the guided ones."""
    counts = [(p.guided == "yes", messages(loaded, p)) for p in loaded.products.values()]
    by_hand = sum(count for guided, count in counts if guided)
    automated = max((count for guided, count in counts if not guided), default=0)
    return max(by_hand * _SECONDS_BY_HAND, automated * _SECONDS_AUTOMATED)


def _roughly(seconds: float) -> str:
    return spell(60 * max(math.ceil(seconds / 60), 1))
