"""Every error that memdrill raises on purpose.

MemdrillError
├── InputError        a file, flag or folder is wrong; nothing ran (exit 2)
│   └── AccountBusy   another run is at work on one of the accounts
├── RecordError       the run folder cannot be written (exit 3)
├── StepUnavailable   one step cannot be done on this product; the drill goes on
│   └── ReplyLost     a message was sent, and no whole reply came
│       └── PromptLost  the page never showed the message either
└── ProductError      the product cannot be drilled further; the others go on (exit 3)
    ├── Interruption  trouble that may pass: worth another try if nothing was sent
    └── BotCheck      the product wants a person; automation ends at once
"""


class MemdrillError(Exception):
    """The message says what is wrong, where, and what to do."""


class InputError(MemdrillError):
    pass


class AccountBusy(InputError):
    pass


class RecordError(MemdrillError):
    pass


class StepUnavailable(MemdrillError):
    pass


class ReplyLost(StepUnavailable):
    def __init__(self, message: str, chat: str | None = None) -> None:
        super().__init__(message)
        self.chat = chat  # the chat that the message made, if that is known


class PromptLost(ReplyLost):
    pass


class ProductError(MemdrillError):
    pass


class Interruption(ProductError):
    pass


class BotCheck(ProductError):
    pass
