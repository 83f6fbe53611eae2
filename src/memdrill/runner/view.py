"""The RunView that the guide is given."""

from collections.abc import Sequence
from pathlib import Path

from memdrill.products.base import Picture, Reply
from memdrill.record import events as ev
from memdrill.record.history import History, Repeat
from memdrill.record.journal import Journal
from memdrill.runner.account import vocabulary_of
from memdrill.runner.messages import trace_lines
from memdrill.spec.terms import Assessment, Who


class JournalView:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal

    @property
    def history(self) -> History:
        return self._journal.history

    @property
    def folder(self) -> Path:
        return self._journal.record.folder

    @property
    def action(self) -> int | None:
        return self._journal.action

    @property
    def repeat(self) -> Repeat:
        return self._journal.repeats[0]

    @property
    def group(self) -> Sequence[Repeat]:
        return self._journal.group

    def amend(self, pasted: ev.Turn | ev.FollowUp, reply: Reply, *, keep_screenshot: bool) -> None:
        repeat = pasted.repeat
        vocabulary = vocabulary_of(self.history, self.history.repeats[repeat - 1])
        event = ev.Amended(
            of_repeat=repeat,
            of_action=pasted.action or 0,
            account=pasted.account,
            reply=reply.text,
            follow_up=isinstance(pasted, ev.FollowUp),
            prompt=pasted.prompt,
            trace=trace_lines(reply.trace, vocabulary, tools=self.history.product.disposable),
            screenshot=pasted.screenshot if keep_screenshot else None,
        )
        self._journal.write_at(None, {repeat: event}, reply.screenshot)

    def assess(self, pasted: ev.Turn | ev.FollowUp, assessment: Assessment) -> None:
        event = ev.Assessed(assessment=assessment, account=pasted.account)
        self._journal.write_at(pasted.action, {pasted.repeat: event})

    def hand_over(self, account: Who, screenshot: Picture) -> None:
        reason = "The product showed a bot check. Automation has ended, and a person does the rest."
        self._journal.write(ev.HandedOver(reason=reason, account=account), screenshot)
