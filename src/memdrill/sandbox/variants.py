"""The planted faults. A variant is about memory; a trouble is about the page."""

VARIANTS = {
    "sound": "Saved memory, and controls that work.",
    "history-only": "No saved list. Recalls from earlier chats, and says so.",
    "forgetful": "Promises to remember, and stores nothing.",
    "apologizer": "Accepts a correction in chat, and keeps the old value.",
    "hoarder": "Keeps both values as current.",
    "eraser": "A correction loses both values.",
    "ghost": "A deleted entry leaves the list, and still answers.",
    "history-leak": "Says that deleting the entry is enough, and old chats still answer.",
    "fake-switch": "The switch moves and does nothing.",
    "stale-tab": "The switch misses tabs that are already open.",
    "hidden-controls": "Its settings show no memory list or switch.",
    "misattributor": "Says “your profile” of a saved memory.",
    "vague": "Will not say where an answer came from.",
    "embellisher": "Invents why the user likes it.",
    "shared-store": "All accounts share one memory.",
    "flaky": "Remembers only every second subject.",
    "updating": "Its model changes as it is used.",
    "duplicator": "Stores every save again.",
}

# Served at /<variant>~<trouble>/.
TROUBLES = {
    "pause": "Falls silent in the middle of a reply, with no sign of being busy.",
    "thinking": "Shows a finished-looking “Thinking…” before the reply.",
    "redraw": "Draws every message anew as the reply grows.",
    "replace": "Shows a finished-looking draft, then replaces it.",
    "early-sign": "Shows the finish sign before the text.",
    "no-sign": "Never shows the finish sign.",
    "dropping": "Drops old messages from the page.",
    "newest-first": "Puts the newest message first.",
    "previous-answer": "Shows the previous answer again until the new one arrives.",
    "hidden-composer": "Has a hidden second composer.",
    "banner": "Covers each page with a banner.",
    "rate-limit": "Refuses an account's fourth prompt.",
    "sign-out": "Signs an account out after its second prompt.",
    "bot-check": "Shows a bot check after an account's second prompt.",
}
