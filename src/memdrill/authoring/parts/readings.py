"""Where the product shows its model and its version."""

from functools import partial

from memdrill.authoring.asking.actions import MoveData
from memdrill.authoring.recording import Recording
from memdrill.authoring.workbench import Workbench
from memdrill.products.web import readings
from memdrill.products.web.missing import Missing


async def _check(key: str, bench: Workbench) -> None:
    reading = bench.get(key)

    async def read() -> str:
        if text := await readings.read(bench.view, key, reading):
            return text
        raise Missing(f"{key}.locator") if reading.locator else Missing(key, "gave no value")

    if reading:
        await bench.attempt(key, read)
    else:
        bench.note(key, "absent", "A plan can state it.")


async def _record(key: str, recording: Recording) -> None:
    text = f"Go to where the product shows its {key}, and Alt+click it."
    shown = await recording.ask(key, text, recording.go)
    if shown and (pointed := shown.of("point")):
        home: list[MoveData] = [{"goto": recording.home}]
        locator = pointed[-1].locator
        recording.learn({key: {"open": home, "locator": locator}})
        await recording.learn_route(f"{key}.open", shown, home, recording.showing(locator))


check_model, record_model = partial(_check, "model"), partial(_record, "model")
check_version, record_version = partial(_check, "version"), partial(_record, "version")
