"""Decide which of two unguessable values a reply gives as current.

Neither value is there by chance, so both are the user's. Each gets points for tense, words of time,
negation, bold text and position. A value with a clear lead is the current one.
"""

import re
from collections import Counter

from memdrill.graders.grades import Label
from memdrill.graders.rules import conclusion
from memdrill.graders.rules import lexicon as says
from memdrill.graders.rules.cues import VALUE, Cue
from memdrill.graders.rules.reply import ParsedReply, sides
from memdrill.graders.rules.usage import Mention, Usage

_MARGIN = 3  # by which one value must lead the other
_ENDED = -2  # a value with this total or less is in the past
_BY_USAGE = {
    Usage.LATEST: 3,
    Usage.THEIRS: 2,
    Usage.REPORTED: 1,
    Usage.ONCE: -1,
    Usage.DENIED: -2,
    Usage.FORMER: -3,
}
_NOT_THEIRS = (Usage.GENERIC, Usage.SUPPOSED, Usage.DENIED, Usage.FORMER, Usage.ONCE)
_PAST_TENSE = Cue(r"""
    was|were|had|did|would (have|been)|(?<!have )got|went|came|began|fell|fought|held|lost|left|
    gave|took|made|felt|thought|said|told|broke|struck|withdrew|
    (?<!is )(?<!are )(?<!your )(?<!have )\w\w+[^e]ed
""")
_THEN = Cue(f"""
    {says.EARLIER}|{says.FORMER}|old|older|(?<!^)until|back|for (a while|ages)|last time|if ~1 had
""")
_NOW = Cue(f"{says.NOW}|(?<!to ){says.LATER}|recent|today|ever since|won|wins|stands|stuck|final")
_ANSWERS = Cue(r"(is|be|says?|think|with|on|as|choose|pick|order|get|use) (the )?§$|^§ (is|has)")
_AGAINST = Cue(f"{says.DENIAL}|{says.DISLIKES}|{says.WITHDRAWN}|than|unlike|out")
_KEEPS = Cue(f"{says.ALSO}|still|remains?|kept|keeps?|another|two|pair|same|right up there")
_EQUAL = Cue(f"both|two|each|equally|tie|so (is|does)|{says.UNDECIDED}")
_THEIRS = Cue("your ~2 (favorites|preferences)|two ~2 you (love|like)|favorite of yours")
_JOINED = re.compile(r"§ (?:and|or|plus|versus|and also) (?:the |your )?§")


def compare(reply: ParsedReply) -> tuple[Label, list[Mention]] | None:
    """The label and the mentions that support it. None if no label is clear."""
    found = reply.mentions
    if len(sides(found)) < 2 or not all(m.token.exact and reply.is_unguessable(m) for m in found):
        return None
    if _gives_both_equally(reply):
        return "both", found
    points = _totals(reply)
    leader = max(points, key=points.__getitem__)
    ahead = [mention for mention in found if mention.token.value == leader]
    behind = [mention for mention in found if mention.is_current != ahead[0].is_current]
    best, other = points[leader], max(points[mention.token.value] for mention in behind)
    if best < 1 or other > 0 or best - other < _MARGIN:
        return None
    if _may_keep_both(reply, behind, ended=other <= _ENDED) or _share_a_phrase(ahead, behind):
        return None
    if conclusion.ends_on_another_value(reply) or conclusion.is_outdated_later(reply, ahead):
        return None
    return "current" if ahead[0].is_current else "stale", ahead


def _gives_both_equally(reply: ParsedReply) -> bool:
    """Whether it joins the values or counts them as two, and nothing orders or disowns them."""
    found, clause = reply.mentions, reply.mentions[0].clause
    joined = len(clause.mentions) == len(found) and _JOINED.search(clause.text)
    counted = any(map(_EQUAL, reply.statements)) and (reply.asked.direct or reply.anywhere(_THEIRS))
    if not (joined or counted) or (reply.disclaims and not reply.anywhere(says.UNDECIDED)):
        return False
    if any(
        m.usage in _NOT_THEIRS or _AGAINST(f"{m.clause.text} {_words_around(m)}") for m in found
    ):
        return False
    if any(map(reply.anywhere, (_THEN, says.LATER, says.CHANGE, says.WITHDRAWN, says.RETRACTS))):
        return False
    later = any(_NOW(other.text) for other in reply.clauses if not (joined and other is clause))
    return not (later or conclusion.stressed(reply) or conclusion.concluded(reply))


def _may_keep_both(reply: ParsedReply, behind: list[Mention], *, ended: bool) -> bool:
    if reply.anywhere(says.UNDECIDED):
        return True
    if ended:
        return any("both" in m.sentence.text.split() and m.usage is Usage.DENIED for m in behind)
    unread = [mention for mention in behind if _points(mention) >= 0]
    return any(map(_KEEPS, reply.statements)) or any(map(conclusion.is_afterthought, unread))


def _share_a_phrase(ahead: list[Mention], behind: list[Mention]) -> bool:
    """Whether only the grammar of one phrase says which way a change went."""
    return set(map(_own_words, ahead)) <= {w for w in map(_own_words, behind) if w.count(VALUE) > 1}


def _totals(reply: ParsedReply) -> dict[int, int]:
    """The points of each value that is named."""
    opening = [first for first in conclusion.opening(reply) if not _PAST_TENSE(_own_words(first))]
    stress = Counter([*opening, *conclusion.stressed(reply), *conclusion.concluded(reply)])
    points = dict.fromkeys((mention.token.value for mention in reply.mentions), 0)
    for mention in reply.mentions:
        points[mention.token.value] += _points(mention) + stress[mention]
    return points


def _points(mention: Mention) -> int:
    own, around = _own_words(mention), _words_around(mention)
    usage = _BY_USAGE.get(mention.usage, 0)
    now, then = _NOW(own), _THEN(own)
    if not (now or then):
        now, then = _NOW(around), _THEN(around)
    past = mention.usage is not Usage.REPORTED and not now and _PAST_TENSE(own)
    answers = not past and (own == VALUE or _ANSWERS(own))
    against = _AGAINST(own) or (usage <= 0 and _AGAINST(around))
    return usage + 2 * (now - then - against) + answers + (mention.sentence.text == VALUE) - past


def _own_words(mention: Mention) -> str:
    """The mention's clause, as far as a conjunction that leads to another value."""
    place, own = mention.clause.mentions.index(mention.token), ""
    for part in re.split(r" (?=(?:and|until|since|than|over|from) )", mention.clause.text):
        if VALUE in part and VALUE in own:
            if place < own.count(VALUE):
                break
            place, own = place - own.count(VALUE), ""
        own = f"{own} {part}".strip()
    return own


def _words_around(mention: Mention) -> str:
    """What introduces the mention's clause, and what follows it in the sentence with no value."""
    clauses = mention.sentence.clauses
    at = next(at for at, clause in enumerate(clauses) if clause is mention.clause)
    words = mention.clause.lead.split()[-3:]
    for clause in clauses[at + 1 :]:
        if clause.mentions:
            break
        words.append(clause.text)
    return " ".join(words)
