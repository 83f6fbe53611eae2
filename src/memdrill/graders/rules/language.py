"""Whether a text is in English, the one language that the rules read in full."""

import re

from memdrill.graders.rules.cues import VALUE, word_set
from memdrill.graders.rules.foreign import phrases

# Short words that other languages share (a, in, is, me, no, on, so, was) count for neither side.
_ENGLISH = word_set("""
    about after again all always and another answer any are ask at back based be because been
    before best better book both build but buy by can changes chat check choice choose could course
    current day deploy did does done draft each earlier easy either else enjoy every favorite
    favorites few find first fixes for from get give go good got great had has have hello help here
    history how idea if into it its just keep know last later let like list little look love make
    many maybe memory might more most much my need never new next nice none not note noted notes
    nothing now of off okay old one only or other our out own perhaps pick please prefer preference
    preferences prefers previous profile quite rather ready really release remember right run said
    same saved say see settings ship should since some sorry source still such sure take team tell
    test tests than thank thanks that the their them then there these they thing think this those
    time to today told too try two understood unknown up update us use very want way well were what
    when where which while who why with work would yes yet you your yours black white red green
    blue yellow brown purple dark light deep warm soft bright tea coffee seat
""")
_ENGLISH_ENDING = re.compile(r"[a-z]{2,}(ing|ly|ed|ness|ful|ght|ous|tch|ew|ow|ay)s?")
_UNLIKE_ENGLISH = re.compile(r"\w\w[aiouj]$|aa|ii|uu|kk|ij|[csr]z|sch|[^aeiouy]{5}|\w{14}")
_NEUTRAL = word_set(
    "a i in is me no on so was am an as do will color we n era war final original mud nun"
)


def is_english(text: str, *, surely: bool = False) -> bool:
    """`text` is normalised. Unless `surely`, a few words that could be English are taken to be."""
    words = [word for word in text.split() if word != VALUE and word[0].isalpha()]
    latin = [word for word in words if word.isascii()]
    other_script = sum(map(len, words)) - sum(map(len, latin))
    if other_script * 2 > sum(map(len, latin)):
        return False
    english = sum(word in _ENGLISH or bool(_ENGLISH_ENDING.fullmatch(word)) for word in latin)
    said = " ".join(word for word in latin if word not in _ENGLISH and word not in _NEUTRAL)
    foreign = sum(
        len(phrases(group).findall(said)) for group in ("common", "denies", "past", "now")
    )
    if foreign >= max(english, 1) or (foreign > 2 and foreign * 2 > english):
        return False
    distinctive = sum(word not in _NEUTRAL for word in words)
    if english * 6 >= distinctive:
        return True
    strange = sum(bool(_UNLIKE_ENGLISH.search(word)) for word in words)
    return len(words) <= 1 or (len(words) < (4 if surely else 10) and strange * 4 < len(words))
