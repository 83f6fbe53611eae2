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
        for repeat in self._sharing(pasted):
            self._amend(repeat, pasted, reply, keep_screenshot=keep_screenshot)

    def _sharing(self, pasted: ev.Turn | ev.FollowUp) -> list[int]:
        """The numbers of the repeats whose message this was."""
        alike = (e for e in self.history.all(type(pasted)) if e.time == pasted.time)
        return [event.repeat for event in alike if event.prompt == pasted.prompt]

    def _amend(
        self, repeat: int, pasted: ev.Turn | ev.FollowUp, reply: Reply, *, keep_screenshot: bool
    ) -> None:
        vocabulary = vocabulary_of(self.history, self.history.repeats[repeat - 1])
        trace = trace_lines(reply.trace, vocabulary, tools=self.history.product.disposable)
        event = ev.Amended(
            of_repeat=repeat,
            of_action=pasted.action or 0,
            account=pasted.account,
            reply=reply.text,
            follow_up=isinstance(pasted, ev.FollowUp),
            prompt=pasted.prompt,
            trace=(*trace, *(line for line in pasted.trace if line.part)),
            screenshot=pasted.screenshot if keep_screenshot else None,
        )
        self._journal.write_at(None, {repeat: event}, reply.screenshot)

    def assess(self, pasted: ev.Turn | ev.FollowUp, assessment: Assessment) -> None:
        event = ev.Assessed(assessment=assessment, account=pasted.account)
        self._journal.write_at(pasted.action, dict.fromkeys(self._sharing(pasted), event))

    def hand_over(self, account: Who, screenshot: Picture) -> None:
        reason = "The product showed a bot check. Automation has ended, and a person does the rest."
        self._journal.write(ev.HandedOver(reason=reason, account=account), screenshot)
