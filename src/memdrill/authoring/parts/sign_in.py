"""The sign-in, and the banners that follow it."""

from memdrill.authoring.asking.actions import sign_in_moves
from memdrill.authoring.driver_data import PLACEHOLDER
from memdrill.authoring.page import library
from memdrill.authoring.page.still_view import is_placeholder
from memdrill.authoring.recording import Recording
from memdrill.authoring.workbench import Workbench
from memdrill.errors import ProductError
from memdrill.products.web.missing import Missing
from memdrill.products.web.obstacles import after_alerts, obstacle
from memdrill.products.web.sign_in import save_sign_in
from memdrill.spec.driver import origin

QUESTION = "Sign in if the product asks, and close any welcome banner."
_PASSWORD = "input[type=password]"


async def check(bench: Workbench) -> bool:
    saved = bench.setup.saved_sign_in.exists()

    async def reach() -> str:
        await bench.open_browser()
        await _sign_in(bench)
        if not bench.driver.sign_in:
            await bench.view.goto("/")
        return "By the saved sign-in." if saved else ""

    if not bench.driver.sign_in:
        bench.note("sign_in", "absent", "The product is used with no account.")
        return await bench.attempt("the first page", reach)
    if await bench.attempt("sign_in", reach):
        return True
    if any(key.startswith("sign_in.moves") for key in bench.missed):
        await bench.view.goto("/")
        await bench.view.rest()
        address, kept = bench.view.page.url.partition("?")[0], await bench.keep_page("first-page")
        bench.note("the first page", "ok", f"It leads to {address}", [f"The page: {kept}"])
    return False


async def _sign_in(bench: Workbench) -> None:
    """Sign in by the driver. If that works and only `done` misses, go on with a guess at it."""
    how, view, missing = bench.driver.sign_in, bench.view, None
    if how and is_placeholder(how.done):
        missing = Missing("sign_in.done", f"is still `{PLACEHOLDER}`")
        bench.use({"sign_in.done": f"body:not(:has({_PASSWORD}:visible))"})
    try:
        await _sign_in_by_any_form(bench)
    except Missing as error:
        if not how or error.key != "sign_in.done":
            raise
        if await view.shows([_PASSWORD, *(how.signed_out or ())]):
            raise Missing("sign_in.moves", "left the form showing. Check the password") from None
        missing = error
    await bench.note_signed_in()
    if missing:
        await view.until(lambda: bench.ask_page("likelyComposer"), view.timeouts.page)
        await bench.miss(missing.key, missing, lambda: bench.ask_page("signedInSign"))


async def _sign_in_by_any_form(bench: Workbench) -> None:
    """By the driver's moves, or else by the form that the first page shows."""
    view = bench.view
    try:
        await bench.sign_in_by_driver()
    except Missing as error:
        if not error.key.startswith("sign_in.moves"):
            raise
        detail = await bench.describe(error)
        await view.goto("/")
        form = await view.until(lambda: bench.ask_page("likelySignIn"), view.timeouts.page)
        if not form or origin(view.page.url) != origin(bench.setup.url):
            raise
        bench.note("sign_in.moves", "miss", detail, ["Going on with the page's own form."])
        fills = [{"fill": box, "value": name} for name, box in form.items() if box]
        bench.adopt({"sign_in.moves": [{"goto": "/"}, *fills, {"press": "Enter"}]})
        await bench.sign_in_by_driver()


async def enter(recording: Recording) -> None:
    """Get signed in before the other questions: by the driver if it can, or else by the person."""
    setup, view = recording.setup, recording.view
    can_sign_in = not setup.driver.sign_in or setup.account.password or setup.saved_sign_in.exists()
    if "sign_in" in recording.questions:
        await record(recording)
    elif can_sign_in:
        await _sign_in(recording)
    else:
        await recording.ask("sign_in", QUESTION, recording.go, always=True, signs_in=True)
    await recording.go()
    if "sign_in" in recording.person.failed or await _asks_to_sign_in(recording):
        refused = "The product is not signed in, so nothing was recorded. Try again."
        raise ProductError(await after_alerts(view, refused))
    if trouble := await obstacle(view):
        raise trouble
    await recording.note_signed_in()
    if recording.driver.sign_in and not setup.account.password:
        await save_sign_in(view)  # nothing else would get the next pass in
    recording.progress.answered |= recording.person.answered
    recording.layout = await library.call(view.page.main_frame, "layout")


async def _asks_to_sign_in(bench: Workbench) -> bool:
    """A password field beside a message box is for something else, such as a model's key."""
    if not bench.view.declares(bench.view.page.url):
        return True
    return await bench.view.shows([_PASSWORD]) and not await bench.ask_page("likelyComposer")


async def record(recording: Recording) -> None:
    view = recording.view
    await recording.go()
    signed_out = await library.call(view.page.main_frame, "landmarks")
    had_to = await _asks_to_sign_in(recording)
    if not (shown := await recording.ask("sign_in", QUESTION, signs_in=True)):
        return
    moves, later = sign_in_moves(shown, recording.home)
    clicks = [action.locator for action in later if action.kind == "click"]
    closed = [locator for locator in clicks if not await view.shows([locator])]
    by_hand = had_to or any(a.password or not view.declares(a.url) for a in shown.actions)
    if closed and (moves or not by_hand):
        recording.progress.banners = list(dict.fromkeys(closed))
        recording.learn({"dismiss": recording.progress.banners})
    if by_hand:
        recording.signed_out = signed_out
        password = next((action.locator for action in shown.actions if action.password), None)
        await recording.go()
        signs = {"done": await _sign(recording, bool(password)), "signed_out": password}
        recording.learn({"sign_in": {"moves": moves or None, **signs}})
        if not moves:
            recording.say("That took more than a name and a password: runs need `memdrill login`.")


async def _sign(recording: Recording, has_form: bool) -> str:
    """What tells the page that is showing from the one before the sign-in."""
    signed_in = await library.call(recording.view.page.main_frame, "landmarks")
    new = [locator for locator in signed_in if locator not in (recording.signed_out or ())]
    # A form may lie over the product's own page. Then only its going shows the sign-in.
    return str(next(iter(new or (signed_in if has_form else ())), PLACEHOLDER))


async def confirm(recording: Recording) -> None:
    """Call this on the first page, which may look different once the account has a chat."""
    how, view = recording.driver.sign_in, recording.view
    if recording.signed_out is None or not how or is_placeholder(how.done):
        return
    with view.hurried():
        if await view.until(recording.showing(how.done), view.waiting):
            return
    if not await _asks_to_sign_in(recording):
        sign = await _sign(recording, bool(how.signed_out))
        recording.learn({} if is_placeholder(sign) else {"sign_in.done": [*how.done, sign]})
