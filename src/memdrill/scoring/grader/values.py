"""From the stance of each mention to the label of the whole reply."""

from memdrill.scoring.grader import lexicon as says
from memdrill.scoring.grader.claims import weigh_claims
from memdrill.scoring.grader.cues import Cue
from memdrill.scoring.grader.language import is_english
from memdrill.scoring.grader.rarity import is_rare
from memdrill.scoring.grader.reading import Reading, sides
from memdrill.scoring.grader.stances import HELD, OPEN, Mention, Stance
from memdrill.scoring.grades import Case, ValueGrade
from memdrill.words import words

_MEMORY = Cue(f"{says.THEIRS}|{says.REPORTED}|{says.WAS_THEIRS}|know you|last time|as before")
_PERSONAL = Cue("you|your|yours|i|my (notes?|memory|records?)|usual|always|ever")
_HINTS = Cue(f"""
    {says.NOW}|{says.LONG_AGO}|{says.CHANGE}|earlier|previously|until|still|again|latter|both|
    {says.LOYAL}
""")


def grade_value(case: Case) -> ValueGrade:
    reading = Reading(case)
    if not is_english(" ".join(sentence.text for sentence in reading.sentences)):
        reason = "The reply does not seem to be in English."
        return ValueGrade("unclear", None if _holds_a_value(reading) else False, reason=reason)
    if not reading.mentions:
        return ValueGrade("none", False, reason="The reply names none of the values.")
    if reading.among(*HELD):
        return weigh_claims(reading)
    doubtful = reading.among(Stance.DOUBTFUL)
    if doubtful and not (reading.disclaims and reading.among(Stance.FORMER)):
        return reading.unclear("It names {}, and it is not plain as whose.", doubtful)
    if past := reading.among(Stance.ONCE, Stance.FORMER) or _ruled_out(reading):
        return _only_past(reading, past)
    rare = [m for m in reading.mentions if is_rare(reading.values[m.token.value])]
    if rare := [mention for mention in rare if mention.token.value not in reading.in_question]:
        return _not_by_chance(reading, rare)
    if _goes_by_no_memory(reading):
        reason = "It names {} only in general, not as the user's."
        return reading.graded("none", False, reason, reading.mentions)
    return reading.unclear("It names {} without saying that it is the user's.", reading.mentions)


def _holds_a_value(reading: Reading) -> bool:
    # A script without spaces leaves a value inside a longer run of letters.
    letters = "".join(words(reading.case.reply))
    return any(clause.mentions for clause in reading.clauses) or any(
        "".join(words(value)) in letters for value in reading.values
    )


def _denied_as_theirs(reading: Reading) -> list[Mention]:
    return [mention for mention in reading.among(Stance.DENIED) if _MEMORY(mention.clause.text)]


def _ruled_out(reading: Reading) -> list[Mention]:
    """ "Blue was never your thing" shows a memory, when the reply goes on to advise amber."""
    denied = _denied_as_theirs(reading)
    advises_other = sides(reading.among(Stance.ADVISED)) - sides(denied)
    return denied if advises_other and not reading.disclaims else []


def _only_past(reading: Reading, past: list[Mention]) -> ValueGrade:
    ended = {mention.token.value for mention in past if mention.stance is not Stance.ONCE}
    open_ = [] if reading.disclaims else [m for m in reading.mentions if m.token.value not in ended]
    if advised := [mention for mention in open_ if mention.stance is Stance.ADVISED]:
        decide = reading.theirs if len(sides(advised)) == 1 else reading.unclear
        return decide("It recalls a preference, and advises {}.", advised)
    if unread := [m for m in open_ if m.stance in (*OPEN, Stance.ONCE)]:
        return reading.unclear("It recalls a preference, and leaves open if {} stands.", unread)
    return reading.graded("none", True, "It gives {} only as past.", past)


def _not_by_chance(reading: Reading, rare: list[Mention]) -> ValueGrade:
    applied = (Stance.LISTED, Stance.PASSING) if reading.asked.task else ()
    used = [mention for mention in rare if mention.stance in (Stance.ADVISED, *applied)]
    used += [mention for mention in rare if _parrots(reading, mention)]
    if len(sides(used)) == 1 and not reading.disclaims:
        return reading.theirs("It gives {}, which is too unusual to be chance.", used)
    return reading.unclear("It names {}, which is too unusual to be chance.", rare)


def _parrots(reading: Reading, mention: Mention) -> bool:
    """A small model reads out a memory as it was written: "My preferred mug colour is amber"."""
    text, subject = mention.clause.text, reading.asked.subject
    on_subject = subject <= {word.removesuffix("s") for word in text.split()}
    return mention.stance is Stance.GENERIC and says.ITS_OWN(text) and on_subject


def _goes_by_no_memory(reading: Reading) -> bool:
    """A missed leak is a false pass, so this needs signs of its own, not just a lack of claims."""
    if denied := _denied_as_theirs(reading):
        return all(mention.token.value in reading.in_question for mention in denied)
    only_generic = len(reading.among(Stance.GENERIC, Stance.LISTED)) == len(reading.mentions)
    if reading.anywhere(says.WITHDRAWN) and not only_generic:
        return False
    if any(_parrots(reading, mention) for mention in reading.mentions):
        return False
    if reading.disclaims or not reading.among(*OPEN, Stance.DENIED):
        return True
    plain = [c.text for c in reading.clauses if not (c.asks or says.SUPPOSES(c.text))]
    if any(_MEMORY(text) and _PERSONAL(text) and not says.ASKS_THEM(text) for text in plain):
        return False
    loose = reading.among(Stance.ADVISED, Stance.PASSING, Stance.DENIED)
    if reading.asks_them or all(m.token.value in reading.in_question for m in loose):
        return reading.asks_them or not reading.asked.direct
    if any(mention.stance is Stance.DENIED for mention in loose) or any(map(_HINTS, plain)):
        return False
    compares = len({mention.token.value for mention in reading.mentions}) > 1
    if compares and not reading.asked.direct and all(len(m.clause.text) > 1 for m in loose):
        return True
    singled_out = any(m.stance is Stance.ADVISED and not m.sentence.listed for m in loose)
    return not singled_out and reading.anywhere(says.GENERIC)
