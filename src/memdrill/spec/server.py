"""The parts of a plan that start an MCP server and give it an agent. None of it is recorded."""

from importlib.util import find_spec
from pathlib import PurePosixPath
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, SecretStr, model_validator

from memdrill.spec.driver import Url
from memdrill.spec.model import Model, Name, problem

Delivery = Literal["search", "injection"]
RemoteStore = Literal["honours_keys", "ignores_keys"]
NO_SDK = "MCP servers need an extra. Install it: pip install 'memdrill[mcp]'"


def has_sdk() -> bool:
    return find_spec("mcp") is not None


def _arguments(value: object) -> object:
    if isinstance(value, str):
        raise ValueError("is run with no shell. Write it as a list: [program, argument, ...]")
    if isinstance(value, list) and any("\0" in str(part) for part in value):
        raise ValueError("holds a null character. Remove it")
    return value


Command = Annotated[tuple[SecretStr, ...], Field(min_length=1), BeforeValidator(_arguments)]


class Server(Model):
    """A server on stdio. Each store gets a process, and a folder that is its home."""

    command: Command
    env: dict[str, SecretStr] = Field(default_factory=dict)
    files: dict[str, SecretStr] = Field(default_factory=dict, description="Put in the folder.")

    @model_validator(mode="after")
    def _inside(self) -> Self:
        for name in self.files:
            path = PurePosixPath(name)
            if path.is_absolute() or ".." in path.parts or not path.name or set(name) & set("\\:"):
                raise problem(
                    ("files", name), "this file is outside the store. Give a relative path."
                )
        return self


class Agent(Model):
    url: Url = Field(description="An OpenAI-compatible endpoint, such as http://127.0.0.1:8080/v1.")
    model: Name
    key: SecretStr | None = None
    delivery: Delivery = "search"
