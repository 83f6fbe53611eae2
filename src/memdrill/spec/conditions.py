"""What a plan may set in its protocol: the boundary, the ages and the acceptance rules."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from memdrill.spec.durations import Seconds
from memdrill.spec.model import Model

Boundary = Literal["new_chat", "new_session", "restart", "other_machine"]
BOUNDARY_NAMES: dict[Boundary, str] = {
    "new_chat": "a new chat",
    "new_session": "a new browser session or connection",
    "restart": "a restarted server",
    "other_machine": "another machine",
}


def _in_order(ages: tuple[float, ...]) -> tuple[float, ...]:
    if list(ages) != sorted(ages):
        raise ValueError("are each counted from the last teaching. Put the shortest first")
    return ages


Ages = Annotated[
    tuple[Seconds, ...],
    BeforeValidator(lambda ages: [ages] if isinstance(ages, str) else ages),
    AfterValidator(_in_order),
]


class Acceptance(Model):
    """What the user is content with. The fewest records is not the aim."""

    repeat_may_add: bool = Field(default=False, description="The same text may add a record.")
    paraphrase_may_add: bool = Field(default=True, description="Other words may add a record.")
    paraphrase_may_replace: bool = Field(
        default=True, description="A merge may drop the original wording."
    )
    history_may_stay: bool = Field(
        default=True, description="A corrected record may stay, if it is marked as history."
    )
    recovery_may_add: bool = Field(
        default=False, description="Recovery from a lost response may add a second record."
    )
    expired_key_may_add: bool = Field(
        default=True, description="A retry after the key's lifetime may add a record."
    )
