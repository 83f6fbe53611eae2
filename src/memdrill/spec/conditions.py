"""What a plan may set in its protocol beforehand: the boundary, and the acceptance rules."""

from typing import Literal

from pydantic import Field

from memdrill.spec.model import Model

Boundary = Literal["new_chat", "new_session", "restart", "other_machine"]
BOUNDARY_NAMES: dict[Boundary, str] = {
    "new_chat": "a new chat",
    "new_session": "a new browser session or connection",
    "restart": "a restarted server",
    "other_machine": "another machine",
}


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
