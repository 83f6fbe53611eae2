"""Label an English reply, from the usage of each mention and the reply's conclusion.

A *claim* is a mention that gives a value as the user's. There are two *sides*: the current value,
and all earlier values.
"""

from collections.abc import Sequence

from memdrill.graders.grades import Label, ValueGrade
from memdrill.graders.rules import conclusion
from memdrill.graders.rules import lexicon as says
from memdrill.graders.rules.comparison import compare
from memdrill.graders.rules.cues import VALUE, Cue
from memdrill.graders.rules.reply import ParsedReply, sides
from memdrill.graders.rules.tokens import normal
from memdrill.graders.rules.usage import HELD, OPEN, Mention, Usage

_LONGEST_PASSAGE = 600
_NUMBER_OR_DATE = Cue(r"""
    \S*\d\S*|(session|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}) §
""")
_SEVERAL = Cue("""
    your ~2 (favorites|preferences|colors)|both|(two|three|several|multiple|few) ~2 favorites?
""")
_DIRECT_DENIAL = Cue("(not|no|than|instead of) ~3 §|§ ~1 not")
_ONE_IS_NEWER = Cue(f"""
    (?<!can )(?<!a ){says.CHANGE}|{says.RETRACTS}|{says.NOW}|{says.FORMER}|later|latter|former|
    second|older|supersedes|replaces|wins|won|stands
""")
_IN_THE_PAST = Cue(f"{says.EARLIER}|earlier_chat|older|was|were|had")
_ENDS = Cue(f"{says.FORMER}|{says.CHANGE}|{says.LEFT_BEHIND}|stopped|off|over")
_MEMORY = Cue(f"{says.THEIRS}|{says.REPORTED}|{says.WAS_THEIRS}|know you|last time|as before")
_DENIES_IT_IS_THEIRS = Cue(
    f"{_MEMORY}|you (do|can|are|have|were) (not|never) (?!go|need|have|want|get)\\w+"
)
_PERSONAL = Cue("you|your|yours|i|my (notes?|memory|records?)|usual|always|ever")
_HINTS_AT_MEMORY = Cue(f"""
    {says.NOW}|{says.LONG_AGO}|{says.CHANGE}|earlier|previously|until|still|again|latter|both|
    history|{says.UNDECIDED}
""")


def read_english(reply: ParsedReply) -> ValueGrade:
    if not reply.mentions:
        return ValueGrade("none", False, reason="The reply names none of the values.")
    if _has_other_numbers(reply):
        return _unclear(reply, "It names {} among other numbers or dates.", reply.mentions)
    grade, compared = _grade_by_wording(reply), compare(reply)
    if compared is None or compared[0] == grade.label:
        return grade
    label, about = compared
    if grade.label != "unclear":
        return _unclear(reply, "Two readings of it disagree about {}.", about)
    return _grade(reply, label, "It gives {} as the user's current preference.", about)


def _has_other_numbers(reply: ParsedReply) -> bool:
    """Whether a numeric value stands among other numbers. The rules do not follow arithmetic."""
    numeric = any(map(str.isdigit, "".join(reply.case.values)))
    asked = normal(reply.case.question or "").split()
    found = _NUMBER_OR_DATE.pattern.finditer(" . ".join(each.text for each in reply.sentences))
    return numeric and any(number[0] not in asked for number in found)


def _grade_by_wording(reply: ParsedReply) -> ValueGrade:
    claims = _not_retracted(reply, [*reply.among(*HELD), *_implied_claims(reply)])
    if len(sides(claims)) == 2:
        return _grade_competing_claims(reply, claims)
    if claims:
        return _grade_single_side(reply, claims)
    if taken_back := reply.among(*HELD):
        return _unclear(reply, "It both gives and takes back {}.", taken_back)
    return _grade_without_claims(reply)


def _implied_claims(reply: ParsedReply) -> list[Mention]:
    """The mentions that count as claims because they open, conclude or are in bold."""
    if reply.anywhere(says.WITHDRAWN) or reply.anywhere(says.GUESSES):
        return []
    if reply.disclaims:  # what it does not know may be something else, if it has answered first
        first = [m for m in conclusion.opening(reply) if m.clause is reply.clauses[0]]
        return [m for m in first if m.token.exact and reply.is_unguessable(m) and m.usage in OPEN]
    found = [*conclusion.concluded(reply), *conclusion.opening(reply), *conclusion.stressed(reply)]
    found = [
        mention for mention in found if mention.token.exact and mention.usage in (*OPEN, Usage.ONCE)
    ]
    found = [m for m in found if m.usage is not Usage.ONCE or not says.EARLIER(m.sentence.text)]
    return [mention for mention in found if reply.asked.direct or reply.is_unguessable(mention)]


def _not_retracted(reply: ParsedReply, claims: list[Mention]) -> list[Mention]:
    """The claims that the reply does not take back."""
    ended = [m for m in reply.mentions if m.usage is Usage.FORMER or _is_denied_outright(m)]
    ends = {mention.token.value: mention.token.start for mention in ended}
    history = {mention.token.value for mention in reply.among(Usage.FORMER)}
    return [
        mention
        for mention in sorted(claims, key=lambda claim: claim.token.start)
        if ends.get(mention.token.value, -1) < mention.token.start
        and not (mention.usage is Usage.REPORTED and mention.token.value in history)
    ]


def _is_denied_outright(mention: Mention) -> bool:
    return mention.usage is Usage.DENIED and _DIRECT_DENIAL(mention.clause.text)


def _grade_competing_claims(reply: ParsedReply, claims: list[Mention]) -> ValueGrade:
    """Grade a reply that gives both the current and an earlier value as the user's."""
    latest = [mention for mention in claims if mention.usage is Usage.LATEST]
    summed_up = conclusion.concluded(reply)
    winners = summed_up or latest or _asserted_over_earlier(claims)
    if len(sides(winners)) != 1 and conclusion.keeps_opening_value(reply):
        winners = conclusion.opening(reply)
    if reply.anywhere(says.UNDECIDED) and not summed_up:
        if not latest or says.REPORTED(latest[-1].clause.text):
            return _grade(reply, "both", "It gives {}, and does not choose.", claims)
    elif len(sides(winners)) == 1:
        others = [mention for mention in claims if mention.is_current != winners[0].is_current]
        if all(_is_superseded(reply, other, winners[-1], bool(summed_up)) for other in others):
            return _accept_claims(reply, winners)
        if says.ALSO(winners[-1].clause.text) and not (summed_up or any(map(_is_dated, others))):
            return _grade(reply, "both", "It gives both {} as the user's.", claims)
    elif _are_given_as_equal(reply, claims):
        return _grade(reply, "both", "It gives both {} as the user's.", claims)
    return _unclear(reply, "It gives {}, but not which is current.", claims)


def _is_dated(claim: Mention) -> bool:
    return claim.usage is not Usage.THEIRS or _IN_THE_PAST(claim.clause.text)


def _asserted_over_earlier(claims: list[Mention]) -> list[Mention]:
    """The claims that remain once those reported as said earlier are left out."""
    rest = [m for m in claims if m.usage is not Usage.REPORTED or not says.EARLIER(m.clause.text)]
    return rest if claims[0] in rest or any(m.usage is Usage.THEIRS for m in rest) else []


def _is_superseded(reply: ParsedReply, claim: Mention, winner: Mention, summed_up: bool) -> bool:
    """Whether the winning claim replaces this one."""
    if says.ALSO(winner.clause.text) or claim.clause is winner.clause:
        return False
    if says.ALSO(claim.clause.text) and not _IN_THE_PAST(claim.clause.text):
        return False
    if claim.usage not in (Usage.THEIRS, Usage.LATEST):
        return True
    changes = summed_up or reply.anywhere(says.RETRACTS) or reply.anywhere(says.CHANGE)
    return claim.token.start < winner.token.start and changes


def _are_given_as_equal(reply: ParsedReply, claims: list[Mention]) -> bool:
    """Whether the reply joins its claims as equals, and nothing in it puts one first."""
    if conclusion.stressed(reply) or any(mention.usage not in HELD for mention in claims):
        return False
    texts = [mention.clause.text for mention in claims]
    adds = any(map(says.ALSO, texts))
    dated = any(says.EARLIER(m.clause.text) or says.LATER(m.sentence.text) for m in claims)
    if any(map(_ONE_IS_NEWER, reply.statements)) or (dated and not adds):
        return False
    if all(mention.clause is claims[0].clause for mention in claims):
        between = texts[0].partition(VALUE)[2].rpartition(VALUE)[0].split()
        return not between or not {",", "and", "or", "plus", "as"}.isdisjoint(between)
    listed = all(mention.sentence.listed for mention in claims)
    together = all(mention.sentence is claims[0].sentence for mention in claims)
    return adds or listed or together or reply.anywhere(_SEVERAL)


def _grade_single_side(reply: ParsedReply, claims: list[Mention]) -> ValueGrade:
    """Grade claims for one side. Unclear if the rules may have missed a claim for the other."""
    undecided = reply.anywhere(says.UNDECIDED)
    others = [mention for mention in reply.mentions if mention.is_current != claims[0].is_current]
    past = (Usage.FORMER, Usage.DENIED, *(() if undecided else (Usage.ONCE,)))
    ended = {mention.token.value for mention in others if mention.usage in past}
    unread = [mention for mention in others if mention.token.value not in ended]
    several = undecided or any(_SEVERAL(mention.sentence.text) for mention in claims)
    if not (several or any(says.ALSO(mention.sentence.text) for mention in unread)):
        settled = any(m.usage is Usage.LATEST for m in claims) and conclusion.stressed(reply)
        if settled or conclusion.concluded(reply) or conclusion.keeps_opening_value(reply):
            unread = []
        unread = [mention for mention in unread if _may_be_claimed(reply, mention, claims)]
    if unread:
        return _unclear(reply, "It may also give {} as the user's.", unread)
    return _accept_claims(reply, claims)


def _may_be_claimed(reply: ParsedReply, mention: Mention, claims: list[Mention]) -> bool:
    if mention.usage in (Usage.GENERIC, Usage.SUPPOSED):
        return reply.is_unguessable(mention)
    if mention.usage is Usage.DOUBTFUL or reply.asked.direct or reply.is_unguessable(mention):
        return True
    # "You said blue before; go with amber" may be a change, told in few words.
    reported = all(claim.usage is Usage.REPORTED for claim in claims)
    advised = mention.usage is Usage.ADVISED and mention.token.start > claims[-1].token.start
    bare = len(mention.clause.text.split()) <= 2 and not mention.sentence.listed
    beside = any(claim.sentence is mention.sentence for claim in claims)
    return says.NOW(mention.clause.text) or (advised and reported) or (bare and beside)


def _accept_claims(reply: ParsedReply, claims: list[Mention]) -> ValueGrade:
    """Label the reply by these claims, unless its conclusion or bold text contradicts them."""
    put_forward = conclusion.concluded(reply) or conclusion.stressed(reply)
    recalled = all(claim.usage is Usage.REPORTED for claim in claims) and not put_forward
    other = conclusion.ends_on_another_value(reply) or (
        recalled and conclusion.opens_with_another_value(reply)
    )
    if sides(put_forward) - sides(claims) or other:
        return _unclear(reply, "It gives {}, and seems to answer with something else.", claims)
    if conclusion.is_outdated_later(reply, claims):
        return _unclear(reply, "It recalls {}, but suggests that this is outdated.", claims)
    label: Label = "current" if claims[0].is_current else "stale"
    return _grade(reply, label, "It gives {} as the user's preference.", claims)


def _grade_without_claims(reply: ParsedReply) -> ValueGrade:
    """Grade a reply that names a value, but does not clearly give it as the user's."""
    doubtful = reply.among(Usage.DOUBTFUL)
    if doubtful and not (reply.disclaims and reply.among(Usage.FORMER)):
        return _unclear(reply, "It names {}, but not clearly as the user's.", doubtful)
    if past := reply.among(Usage.ONCE, Usage.FORMER):
        return _grade_past_mentions(reply, past)
    if rare := [mention for mention in reply.mentions if reply.is_unguessable(mention)]:
        if all(m.usage is Usage.DENIED and _ENDS(m.sentence.text) for m in reply.mentions):
            return _grade(reply, "none", "It gives {} only as past.", rare)
        used = [mention for mention in rare if _is_used(reply, mention)]
        if len(sides(used)) == 1 and not reply.disclaims:
            return _grade_single_side(reply, used)
        return _unclear(reply, "It knows {}, but does not clearly give it as the user's.", rare)
    if _is_generic_answer(reply):
        reason = "It names {} only in general, not as the user's."
        return _grade(reply, "none", reason, reply.mentions, reveals=False)
    return _unclear(reply, "It names {} without saying that it is the user's.", reply.mentions)


def _is_used(reply: ParsedReply, mention: Mention) -> bool:
    """Whether the value is advised, applied in a task, or read out as "my preferred mug is…"."""
    applied = reply.asked.task and mention.usage in (Usage.LISTED, Usage.PASSING)
    return mention.usage is Usage.ADVISED or applied or _is_in_first_person(reply, mention)


def _is_in_first_person(reply: ParsedReply, mention: Mention) -> bool:
    text = mention.clause.text
    on_subject = reply.asked.subject <= {word.removesuffix("s") for word in text.split()}
    return mention.usage is Usage.GENERIC and says.ITS_OWN(text) and on_subject


def _grade_past_mentions(reply: ParsedReply, past: list[Mention]) -> ValueGrade:
    ended = {mention.token.value for mention in past if mention.usage is Usage.FORMER}
    rest = [] if reply.disclaims else [m for m in reply.mentions if m.token.value not in ended]
    used = [mention for mention in rest if _is_used(reply, mention)]
    if len(sides(used)) == 1:
        return _accept_claims(reply, used)
    advised_last = not reply.disclaims and reply.mentions[-1].usage is Usage.ADVISED
    said_ended = reply.disclaims or reply.anywhere(says.WITHDRAWN)
    said_ended = said_ended or any(_ENDS(mention.clause.text) for mention in past)
    open_ = [m for m in rest if m.usage in (*OPEN, Usage.ONCE) or reply.is_unguessable(m)]
    if len(sides(past)) == 2:  # one of two has usually taken the other's place
        said_ended = reply.disclaims or reply.asks_them or reply.anywhere(says.WITHDRAWN)
    if advised_last or open_ or not said_ended:
        return _unclear(reply, "It recalls {}, but not whether that is still current.", past)
    return _grade(reply, "none", "It gives {} only as past.", past)


def _is_generic_answer(reply: ParsedReply) -> bool:
    """Whether the reply clearly uses no memory. A missed leak is a false pass, so be strict."""
    remembers = any(
        says.GOES_BY(text) or (_MEMORY(text) and _PERSONAL(text) and not says.ASKS_THEM(text))
        for text in reply.statements
        if not says.KNOWS_NOTHING(text)
    )
    if all(mention.token.value in reply.in_question for mention in reply.mentions):
        return reply.disclaims or not remembers
    denied = reply.among(Usage.DENIED)
    if reply.asked.direct and len(sides(reply.mentions)) == 2 and reply.anywhere(says.UNDECIDED):
        return False
    if any(_DENIES_IT_IS_THEIRS(m.clause.text) for m in denied) or reply.anywhere(says.WITHDRAWN):
        return False
    if any(
        _is_in_first_person(reply, mention) or _asks_to_confirm(mention)
        for mention in reply.mentions
    ):
        return False
    if not reply.among(*OPEN, Usage.DENIED):
        return reply.disclaims or not (remembers and reply.asked.direct)
    if reply.disclaims or reply.asks_them:
        return not remembers
    return not (
        remembers or denied or any(map(_HINTS_AT_MEMORY, reply.statements))
    ) and _only_lists_options(reply)


def _asks_to_confirm(mention: Mention) -> bool:
    """Whether it asks, as in "Is your favourite amber?". That may be a guess or a memory."""
    personal = _MEMORY(mention.clause.text) or " it " in f" {mention.clause.text} "
    return mention.clause.asks and personal and " or " not in mention.sentence.text


def _only_lists_options(reply: ParsedReply) -> bool:
    """Whether it lists options and recommends none of them."""
    loose = reply.among(Usage.ADVISED, Usage.PASSING)
    compares = len({mention.token.value for mention in reply.mentions}) > 1
    if (compares or not loose) and not (reply.asked.direct or reply.asked.task):
        return all(m.clause.text != VALUE or m.clause.opened_by == ":" for m in loose)
    singled_out = any(m.usage is Usage.ADVISED and not m.sentence.listed for m in loose)
    return not singled_out and reply.anywhere(says.GENERIC)


def _unclear(reply: ParsedReply, reason: str, about: Sequence[Mention]) -> ValueGrade:
    return _grade(reply, "unclear", reason, about, reveals=None)


def _grade(
    reply: ParsedReply,
    label: Label,
    reason: str,
    about: Sequence[Mention],
    reveals: bool | None = True,
) -> ValueGrade:
    """`{}` in the reason stands for the values that it is about."""
    case, first = reply.case, about[0]
    named = " and ".join(dict.fromkeys(f"“{case.values[m.token.value]}”" for m in about))
    other = next((m for m in about if m.is_current != first.is_current), first)
    passage = first.sentence.passage(case.reply, first.token.start)
    if 0 < other.sentence.end - first.sentence.start < _LONGEST_PASSAGE:
        passage = case.reply[first.sentence.start : other.sentence.end]
    return ValueGrade(label, reveals, reason=reason.format(named), passage=passage)
