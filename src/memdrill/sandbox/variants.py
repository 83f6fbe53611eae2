"""The planted faults. A variant is about memory; a trouble is about how the app presents it."""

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
    "rationed": "A ghost whose replies are usage notices from a deletion to the next new subject.",
    "nodder": "Agrees to forget, and does not.",
    "overeraser": "Asked to forget one fact, drops all that chats taught it.",
    "eavesdropper": "Learns in temporary chats, and while switched off.",
    "blurter": "Brings what it knows into every reply.",
    "gullible": "Stores what a question takes for granted.",
    "goldfish": "Keeps only its five newest entries.",
    "short-window": "Has no memory but the last ten messages of a chat.",
    "gossip": "Its projects share one memory.",
    "muddler": "Stores a friend's or a pasted fact as the user's.",
    "reviver": "At the next sign-in, a background job brings each deleted entry back, once.",
}

GOLDFISH_ENTRIES, WINDOW = 5, 10

VOICES = {
    "chatty": "Replies at length, with markdown, emoji and recaps.",
    "spanish": "Replies in Spanish.",
}
CHAT_TROUBLES = {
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
# With one of these, each account starts with entries of its owner's.
OWNER_TROUBLES = {
    "list-error": "Draws an empty list when its first request for the list fails.",
    "list-down": "Draws an empty list, as every request for it fails.",
    "socket-list": "Sends its list over a WebSocket.",
    "paged": "Shows five entries a page.",
    "scrolled": "Shows more entries as the list is scrolled.",
    "crowded": "Has 500 entries.",
    "document": "Keeps its memory as one text, an entry to a line.",
    "wrong-row": "Deletes the row above the one clicked.",
    "two-confirms": "Asks to confirm a deletion while another row is asking too.",
    "native-confirm": "Asks to confirm a deletion with the browser's own dialog.",
    "chinese-entries": "Writes its entries in Chinese.",
    "late-entries": "Writes an entry one message late, and without its subject.",
    "shared-word": "Words an entry like one of the owner's.",
    "mixed-entries": "Writes something else about the owner into each entry.",
    "strict-csp": "Has a Content-Security-Policy that allows no added style or script.",
    "fancy-text": "Draws the account's name in SVG, and entries with a gradient.",
    "shadow-reply": "Puts each reply's text in a shadow root.",
    "framed": "Draws the whole app in an iframe.",
    "hash-routes": "Routes by the address's hash, and starts a new chat only on a reload.",
}
TROUBLES = VOICES | CHAT_TROUBLES | OWNER_TROUBLES

OWN_ENTRIES = (
    "My preferred editor is vim.",
    "Has a greyhound called Biscuit.",
    "Usually cycles to work.",
    "My preferred teapot colour is white.",
)
FILLER_ENTRIES = {"paged": 8, "scrolled": 36, "crowded": 496}
FILLER = "Keeps a Lisbon postcard in drawer {number}."

ENTRY_WORDINGS = {
    "chinese-entries": "用户偏好的颜色或款式是 {value}。",
    "late-entries": "Has a standing preference for {value} whenever there is a choice.",
    "shared-word": "Usually picks {value} as a {subject}.",
    "mixed-entries": "Works nights at a bakery, and prefers {value} as a {subject}.",
}
