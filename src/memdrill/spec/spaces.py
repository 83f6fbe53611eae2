"""Projects or characters: parts of one account that may each have a memory of their own."""

from pydantic import Field

from memdrill.spec.model import Model, Name, Text

ANY_SPACE = "project or character"


class Spaces(Model):
    """What a driver says of them."""

    called: Name = Field(default=ANY_SPACE, description="The product's own word for one.")
    make: Text | None = Field(default=None, description="Where to click to make one.")
    new_chat: Text | None = Field(default=None, description="Where to click to chat in one.")
    promise: Text | None = Field(default=None, description="What its maker says of their memory.")
    shared: bool = Field(default=False, description="Its maker says that they share one memory.")
