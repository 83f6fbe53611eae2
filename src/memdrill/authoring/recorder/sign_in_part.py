"""Recording the sign-in and the banners."""

from memdrill.authoring.inference import library
from memdrill.authoring.inference.still_view import PLACEHOLDER
from memdrill.authoring.recorder.actions import sign_in_moves
from memdrill.authoring.recorder.recording import Recording
from memdrill.products.web.view import View

QUESTION = "Sign in if the product asks, and close any welcome banner."
_PASSWORD = "input[type=password]"


async def asks_to_sign_in(view: View) -> bool:
    """A password field beside a message box is for something else, such as a model's key."""
    if not view.declares(view.page.url):
        return True
    composers = [await library.call(frame, "likelyComposer") for frame in view.frames]
    return await view.shows([_PASSWORD]) and not any(composers)


async def record_sign_in(recording: Recording) -> None:
    view = recording.view
    await recording.go_home()
    signed_out = await library.call(view.page.main_frame, "landmarks")
    had_to = await asks_to_sign_in(view)
    if not (shown := await recording.ask("sign_in", QUESTION)):
        return
    moves, later = sign_in_moves(shown, recording.home)
    clicks = [action.locator for action in later if action.kind == "click"]
    closed = [locator for locator in clicks if not await view.shows([locator])]
    by_hand = had_to or any(a.password or not view.declares(a.url) for a in shown.actions)
    if closed and (moves or not by_hand):
        recording.learned["dismiss"] = list(dict.fromkeys(closed))
    if not by_hand:
        return
    await recording.go_home()
    signed_in = await library.call(view.page.main_frame, "landmarks")
    password = next((action.locator for action in shown.actions if action.password), None)
    new = [locator for locator in signed_in if locator not in signed_out]
    # A form may lie over the product's own page. Then only its going shows the sign-in.
    done = next(iter(new or (signed_in if password else ())), PLACEHOLDER)
    recording.learned["sign_in"] = {"moves": moves or None, "done": done, "signed_out": password}
    if not moves:
        recording.note("That took more than a name and a password: runs need `memdrill login`.")
