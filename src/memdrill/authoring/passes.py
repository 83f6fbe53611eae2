"""Going through a driver's parts, to check or to record them, and undoing the changes."""

import contextlib
from collections import Counter
from collections.abc import AsyncIterator, Iterable

from memdrill.authoring.asking.answers import AnswerSource
from memdrill.authoring.asking.person import Person
from memdrill.authoring.driver_data import PLACEHOLDER
from memdrill.authoring.parts import (
    BY_NAME,
    PARTS,
    DriverPart,
    chat_deletion,
    entry_changes,
    question_for,
    settings,
    sign_in,
)
from memdrill.authoring.recording import Recording
from memdrill.authoring.status import StatusLine
from memdrill.authoring.workbench import FAILURES, Workbench, failed_key
from memdrill.errors import ProductError
from memdrill.spec.locators import selectors_in

_RETRY = "Try that part again? If not, its keys are kept, and marked as unverified."


def questions_for(keys: Iterable[str]) -> set[str]:
    return {name for key in keys if (name := question_for(key))}


@contextlib.asynccontextmanager
async def _closing(bench: Workbench) -> AsyncIterator[None]:
    try:
        yield
    finally:
        await bench.close()


async def check_parts(bench: Workbench, status: StatusLine) -> None:
    """Try each part of the driver. Nothing is changed unless the workbench allows it."""
    bench.archive.clear()
    async with status.reminding(), _closing(bench):
        try:
            for part in PARTS:
                status.set(f"checking `{part.name}`")
                await _check(bench, part)
                if "sign_in" not in bench.working:
                    bench.note("everything else", "not tried", "It needs a sign-in.")
                    break
        finally:
            status.set("cleaning up")
            await chat_deletion.clean_up(bench, bench.sample_chats)
            await entry_changes.clean_up(bench, remove=False)
            await settings.restore_switches(bench)
    if not bench.change and "sign_in" in bench.working:
        bench.note("sending and changing", "not tried", "It needs --change.")
    left = (key for key, selector in selectors_in(bench.driver) if selector == PLACEHOLDER)
    bench.unreached = set(left) - set(bench.missed)
    if bench.unreached:
        keys = ", ".join(sorted(bench.unreached))
        hint = "" if bench.change else " With --change, most are found from test messages."
        bench.note("placeholders", "miss", f"These are still `{PLACEHOLDER}`: {keys}.{hint}")


async def _check(bench: Workbench, part: DriverPart) -> None:
    if part.check and (not part.needs or part.needs in bench.working):
        try:
            if await part.check(bench):
                bench.working.add(part.name)
        except FAILURES as error:
            await bench.miss(part.name, error)


async def record_parts(recording: Recording, answers: AnswerSource, status: StatusLine) -> None:
    """Ask for each part that the recording wants. One that fails does not stop the others."""
    failures = Counter[str]()
    async with status.reminding(), _closing(recording):
        status.announce("opening the product")
        await recording.open_browser()
        recording.person = await Person.at(recording.view, answers, status, recording.headed)
        try:
            await sign_in.enter(recording)
            for part in PARTS[1:]:
                if not recording.questions.intersection([part.name, *part.completes]):
                    continue
                if broken := _broken_base(part, failures):
                    recording.say(f"`{part.name}` is left for later, since it needs `{broken}`.")
                    continue
                failures.update(await _record(recording, part))
                if part.name == "send" and not recording.driver.chat.reply:
                    raise ProductError(
                        "No message was sent, so no driver was written. Answer `send`."
                    )
            for name in recording.person.failed:
                recording.note(name, "miss", "A command of the script failed. Fix the script.")
        except FAILURES as error:
            raise ProductError(await recording.describe(error)) from None
        finally:
            status.announce("cleaning up")
            chats = [*recording.earlier_chats, *recording.sample_chats]
            await chat_deletion.clean_up(recording, chats)
            await entry_changes.clean_up(recording, remove=not recording.sample_entry.sought)
            await settings.restore_switches(recording)
            recording.checkpoint()


def _broken_base(part: DriverPart, failures: Counter[str]) -> str | None:
    """The part that this one builds on, if that has failed twice. Once may have been bad luck."""
    if not part.needs or failures[part.needs] > 1:
        return part.needs or None
    return _broken_base(BY_NAME[part.needs], failures)


async def _record(recording: Recording, part: DriverPart) -> list[str]:
    """Record one part, as often as the person wants. Returns the part at fault, if it failed."""
    progress, person, steps = recording.progress, recording.person, [part]
    while True:
        try:
            for step in steps:
                person.status.set(f"recording `{step.name}`")
                if step.name in recording.questions:
                    progress.unverified -= {
                        key for key in progress.unverified if question_for(key) == step.name
                    }
                await step.record(recording)
                progress.answered |= person.answered
        except FAILURES as error:
            if recording.view.lost:
                raise ProductError("The browser was closed.") from None
            recording.say(await recording.describe(error))
            key = failed_key(error) or part.name
            at_fault = BY_NAME[question_for(key) or part.name]
            progress.unverified.add(key)
            person.answered -= {part.name}
            progress.answered -= {part.name}
            recording.checkpoint()
            if not await person.agrees(_RETRY):
                return [at_fault.name]
            progress.unverified.discard(key)
            recording.questions.add(at_fault.name)
            steps = list(dict.fromkeys([at_fault, part]))
        else:
            recording.checkpoint()
            return []
