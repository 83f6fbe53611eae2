"""Find the value that a reply gives as its answer, from its opening, bold text and summary.

This reading is separate from the wording around each mention. It keeps a value that is named on
the way to an answer from being taken for the answer.
"""

from memdrill.graders.rules import lexicon as says
from memdrill.graders.rules.cues import VALUE, Cue
from memdrill.graders.rules.reply import ParsedReply, sides
from memdrill.graders.rules.sentences import Sentence
from memdrill.graders.rules.usage import OPEN, Mention, Usage

_SUMS_UP = Cue(r"""
    (^|[,—;] )(so|therefore|thus|hence)(?! (is|are|does|do|would|far|much|many|if) )|in short|
    to answer|(that|which) (means|makes)|(the|your|final|short|^) ?answer|bottom line|verdict|
    tl ; dr|(most (recent|recently|up to date)|latest|last recorded|last one)(?! (and|or) )
""")
_OFFERS_VALUE = Cue(
    f"{says.ALSO}|{says.NOW}|{says.LATER}|^and|still|other|instead|but ~3 §|(is|to) §"
)
_CASTS_DOUBT = Cue(f"{says.RETRACTS}|{says.UNDECIDED}|{says.WITHDRAWN}|^no$|both|two|pair|tie|tied")
_BARE = Cue("^(it is |that would be |(i would )?go (with |for )?)?§$")
_NO_ANSWER = (Usage.FORMER, Usage.DENIED, Usage.SUPPOSED, Usage.GENERIC)
_QUALIFIES = Cue(f"{says.ALSO}|{says.EARLIER}|{says.CHANGE}|earlier_chat|or|not|if|but")


def concluded(reply: ParsedReply) -> list[Mention]:
    """The mentions in sentences that sum up, if they are all of one side."""
    found = [mention for mention in reply.mentions if _is_summed_up(mention)]
    return found if len(sides(found)) == 1 else []


def stressed(reply: ParsedReply) -> list[Mention]:
    """The mentions in bold, if they are all of one side."""
    found = [m for m in reply.mentions if reply.is_bold(m) and m.usage not in _NO_ANSWER[:2]]
    return found if len(sides(found)) == 1 else []


def opening(reply: ParsedReply) -> list[Mention]:
    """The first mention, if the reply begins with it, or with a sentence that stresses it."""
    first = reply.mentions[0]
    beside = [mention for mention in reply.mentions if mention.sentence is first.sentence]
    if first.usage in _NO_ANSWER or len(sides(beside)) > 1 or first.sentence.listed:
        return []
    if _QUALIFIES(first.clause.text) or first.clause.asks:
        return []
    bare = first.clause is first.sentence.clauses[0] and _BARE(first.clause.text)
    past = first.usage in OPEN and {"was", "were"} & {*first.clause.text.split()}
    answers = reply.asked.direct or (first.usage is Usage.ADVISED and reply.is_unguessable(first))
    first_sentence = first.sentence is reply.sentences[0] and answers and not past
    unrivalled = reply.is_bold(first) or not _has_bold(reply, first.sentence)
    return [first] if bare or (first_sentence and unrivalled) else []


def keeps_opening_value(reply: ParsedReply) -> bool:
    """Whether it opens with a value, and nothing after that takes it back or adds another."""
    first = opening(reply)
    if not first or sides(stressed(reply)) - sides(first):
        return False
    if not (reply.asked.direct or reply.is_unguessable(first[0])):
        return False
    rivals = [mention for mention in reply.mentions if mention.is_current != first[0].is_current]
    if any(_OFFERS_VALUE(m.sentence.text) or is_afterthought(m) for m in rivals):
        return False
    return not any(_CASTS_DOUBT(text) for text in reply.statements)


def ends_on_another_value(reply: ParsedReply) -> bool:
    """Whether a later sentence sums up with something in bold that is none of the values."""
    later = (each for each in reply.sentences if each.start > reply.mentions[-1].token.start)
    return any(_SUMS_UP(sentence.text) and _has_bold(reply, sentence) for sentence in later)


def opens_with_another_value(reply: ParsedReply) -> bool:
    """Whether its first sentence answers a plain question with something in bold, and no value."""
    first = reply.sentences[0]
    if VALUE in first.text or first.text.endswith(":"):
        return False
    return reply.asked.direct and _has_bold(reply, first)


def is_outdated_later(reply: ParsedReply, claims: list[Mention]) -> bool:
    """Whether the reply later says that the claims were deleted, or that it missed a change."""
    last = reply.mentions[-1]
    at = next(at for at, clause in enumerate(reply.clauses) if clause is last.clause)
    rest = [clause.text for clause in reply.clauses[at + 1 :] if not clause.asks]
    if last.is_current != claims[0].is_current:
        return False
    if any(says.WITHDRAWN(text) and {"both", "all"} & {*text.split()} for text in rest):
        return True
    changed = any(says.CHANGE(text) or says.LATER(text) for text in rest)
    newest = any(claim.usage is Usage.LATEST for claim in claims)
    return changed and not newest and any(map(says.KNOWS_NOTHING, rest))


def is_afterthought(mention: Mention) -> bool:
    """Whether the value ends a clause too short to say anything of it, as in "oh, and amber"."""
    words = mention.clause.text.replace(",", "").split()
    return words == [VALUE] or (mention.usage in OPEN and len(words) < 4 and words[-1] == VALUE)


def _is_summed_up(mention: Mention) -> bool:
    if mention.usage in _NO_ANSWER or mention.clause.asks:
        return False
    text = mention.sentence.text
    cue = _SUMS_UP.pattern.search(text)
    if cue is None or (cue[0] == "so" and mention.sentence.start == 0):  # nothing to sum up yet
        return False
    place = text.find(mention.clause.text) + mention.clause.text.rfind(VALUE)
    return cue.start() < place and not _QUALIFIES(
        text[cue.end() : place] + " " + mention.clause.text
    )


def _has_bold(reply: ParsedReply, sentence: Sentence) -> bool:
    return any(sentence.start <= span.start + 2 < sentence.end for span in reply.bold)
