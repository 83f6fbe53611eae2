"""How far a recording has come. It is saved in the state folder, so that `record` can go on."""

from pydantic import BaseModel


class RecordingProgress(BaseModel):
    url: str = ""
    answered: set[str] = set()  # questions
    unverified: set[str] = set()  # driver keys that failed when they were tried
    script: dict[str, list[str]] = {}  # by question, the commands that would answer it again
    banners: list[str] = []  # the `dismiss` buttons that this recording found
    # What is still to be undone in the account:
    switches_as_found: dict[str, bool] = {}
    chats: dict[str, list[str]] = {}  # the prompts of each test chat, by its address
    marks: list[str] = []
    may_have_entry: bool = False
