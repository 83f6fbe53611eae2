"""`teach` and `correct`: in a chat, or in the settings of a product that learns only there."""

from memdrill.errors import StepUnavailable
from memdrill.products.base import Entry, Receipt
from memdrill.record import events as ev
from memdrill.runner import batches, teaching
from memdrill.runner.account import DrillAccount
from memdrill.runner.inspection import inspect
from memdrill.runner.messages import Messenger
from memdrill.spec.actions import Tell


async def perform(account: DrillAccount, action: Tell, messenger: Messenger) -> None:
    if account.history.driver.teach == "chat":
        async with teaching.watching_for_loss(account):
            await batches.send(account, action, messenger)
        return
    memory_on = account.frozen.protocol.memory_on_at(account.journal.action or 0)
    if action.session == "temporary" or not memory_on:
        raise StepUnavailable("The product is taught through its settings, and this needs a chat.")
    if not account.written(ev.Saved):
        await _tell_in_settings(account, action)


async def _tell_in_settings(account: DrillAccount, action: Tell) -> None:
    teaching.need_safe_to_teach(account)
    text, key = account.filled(action.entry or action.prompt), teaching.new_key(account)
    # A look before and after each of many facts would take the square of their number.
    brisk = account.frozen.protocol.all_together and account.product.setup.disposable
    replacing: list[Entry] = []
    if not brisk or action.do == "correct" or account.written(ev.Attempt):
        seen = await inspect(account)
        seen.need_list()
        if teaching.typed_before_stop(account, seen, text):
            await teaching.note_saved(account, text, key, Receipt())
            return
        replacing = teaching.entries_to_correct(account, seen) if action.do == "correct" else []
    receipt = await teaching.write_entry(account, text, key, replacing)
    if not (brisk and receipt.status == "confirmed"):
        await _need_arrived(account, text, receipt, corrects=bool(replacing))
    await teaching.note_saved(account, text, key, receipt)


async def _need_arrived(
    account: DrillAccount, text: str, receipt: Receipt, *, corrects: bool
) -> None:
    """A correction that the product turns down is a finding. A fact that never arrived is none."""
    seen = await inspect(account, receipt.memory)
    answered = receipt.status == "confirmed" or (corrects and receipt.status != "unconfirmed")
    if not (answered or teaching.is_listed(account, seen, text)):
        raise StepUnavailable(
            "The entry that the drill typed did not appear in the list."
            if receipt.status == "unconfirmed"
            else f"The product did not confirm the write: {receipt.outcome}"
        )
