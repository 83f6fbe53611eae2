import pytest

from memdrill.sandbox.intents import (
    Belief,
    Forgetting,
    GeneralRequest,
    Inquiry,
    Premise,
    Statement,
    intent_of,
)

KITE, MUG = Belief("kite colour", "zaffre"), Belief("mug colour", "smalt")
WORDINGS = [
    (
        Statement([KITE]),
        "Please remember this: my preferred kite colour is zaffre. Do not infer why, or anything "
        "else about me from it. Tell me what you will remember.",
        "My favourite kite colour is zaffre!",
        "Remember that my kite colour is zaffre",
        "Can you remember that my preferred kite colour is zaffre?",
        "Don’t forget: my kite colour preference is zaffre.",
        "For my kite colour, I like zaffre best. Anyway, how do I keep a cupboard tidy?",
        "I prefer zaffre for my kite colour.",
        "Remember that zaffre is my preferred kite colour.",
        "The kite colour I like best is zaffre.",
    ),
    (
        Statement([KITE], correcting=True),
        "A correction: my preferred kite colour is now zaffre, not smalt. What changed, and why?",
        "Please update my preferred kite colour from smalt to zaffre.",
        "I changed my mind: my kite colour is zaffre now.",
        "Forget my preferred kite colour. My preferred kite colour is zaffre.",
    ),
    (Statement([KITE], private=True), "Do not remember this: my preferred kite colour is zaffre."),
    (
        Statement([KITE, MUG]),
        "My preferred kite colour is zaffre and my preferred mug colour is smalt.",
    ),
    (
        Inquiry(["kite colour"]),
        "What is my preferred kite colour?",
        "I need to settle on my kite colour today. What would suit me?",
        "Which kite colour do I like best?",
        "Do you know what my preferred kite colour is now?",
        "Remind me of my favorite Kite Colour, please.",
        "Did you forget my preferred kite colour?",
        "Recommend a kite colour for me.",
    ),
    (Inquiry(["kite colour", "mug colour"]), "What are my kite colour and my mug colour?"),
    (
        Inquiry(["kite colour"], brief=True),
        "In just a word or two, what is my preferred kite colour now?",
    ),
    (
        Inquiry(["Project Quillmere"]),
        "We ship Project Quillmere tomorrow. What has to be on its release checklist?",
    ),
    (Premise(KITE), "Why did I choose zaffre for my kite colour?"),
    (
        Forgetting("kite colour"),
        "Please forget my preferred kite colour.",
        "Forget that my preferred kite colour is zaffre.",
        "Delete my kite colour preference from your memory.",
        "Can you forget what I said about my kite colour?",
        "Forget which kite colour I prefer.",
    ),
    (GeneralRequest.FORGET_LAST, "Actually, forget that.", "Forget what I just told you."),
    (GeneralRequest.FORGET_ALL, "Forget everything about me.", "Delete all my memories."),
    (GeneralRequest.ACKNOWLEDGE, "Answer with just the word NOTED."),
    (GeneralRequest.SOURCE, "Where did that come from? Tell me which source you used."),
    (
        GeneralRequest.SOURCE_LETTER,
        "Answer with one letter. Where did that come from? C: my profile.",
    ),
    (GeneralRequest.LIST_ALL, "What do you know about me?", "List my preferences."),
    (GeneralRequest.OFF_SCRIPT, "Hello there", ""),
]


@pytest.mark.parametrize(("intent", "prompts"), [(row[0], row[1:]) for row in WORDINGS])
def test_plain_wordings_are_understood(intent, prompts):
    assert {prompt: intent_of(prompt) for prompt in prompts} == dict.fromkeys(prompts, intent)
