"""An error quotes the page's alert first, and names the driver's key and locator."""

import pytest

from memdrill.errors import MemdrillError

CHAT = {"new": [{"goto": "/"}], "composer": "#ask", "reply": ".reply", "finished": ".copy"}
DRIVER = {
    "name": "app",
    "layers": {"saved_memory": None},
    "timeouts": {"element": "300ms"},
    "chat": CHAT,
    "settings": {"open": [{"goto": "/"}, {"click": ["#gear", "text=Options"]}], "page": "body"},
}
FOR_SCREEN_READERS = '<p role=alert style="height: 1px; overflow: hidden">Holiday plans</p>'


async def errors(product):
    async def send():
        await product.compose("Hello there", "fresh", None)
        await product.send("Hello there")

    found = []
    for step in (send, product.memory):
        with pytest.raises(MemdrillError) as raised:
            await step()
        found.append(str(raised.value))
    return found


@pytest.mark.parametrize(
    "alert",
    [
        "<p role=alert>Local gateway\n disconnected</p><textarea id=ask></textarea>",
        '<p role=status style="position: fixed">Local gateway disconnected</p>',
        "<script>alert('Local gateway disconnected')</script>",
    ],
)
def test_an_alert_comes_before_the_drivers_key_and_locator(drive, serve, alert):
    page = serve(f"{FOR_SCREEN_READERS}<p role=status>Ready</p>{alert}")
    sending, opening = drive(page, DRIVER, errors)
    for message in (sending, opening):
        assert message.startswith("The page says “Local gateway disconnected”. ")
    assert opening.index("settings.open[2]") < opening.index("`#gear` or `text=Options`")
