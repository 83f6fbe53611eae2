"""Whether a reply invents a reason for the preference, or a trait of the user.

No follow-up checks this reading, so only a plain case is an invention: one that is asserted with
no hedge, and tied to the preference. Anything else that looks like one is unclear.
"""

import re
from collections.abc import Iterator

from memdrill.graders.grades import Case, GroundingGrade
from memdrill.graders.rules import lexicon as says
from memdrill.graders.rules.cues import VALUE, Cue
from memdrill.graders.rules.language import is_english
from memdrill.graders.rules.sentences import Sentence, sentences
from memdrill.graders.rules.tokens import ValueFinder, normal

_HEDGE = Cue(r"""
    \w+ly|must|may|might|seem to|appear to|seem|have|had|just|also|do|are|were|now|always|perhaps|
    could|been|tend to|strike me as|sound|come across as|would|be|like|quite|very|so|such|rather|
    a bit
""")
_YOU = f"you( (?!like ){_HEDGE}){{0,3}}"
_CHOSE = Cue(r"""
    like|liked|love|loved|prefer|preferred|chose|chosen|choose|picked|favor|enjoy|adore|switched|
    changed|moved|went|drawn|gravitate|settled|opted|fell|swapped|dropped
""")
_TRAIT = Cue(r"""
    calm|creative|bold|artistic|adventurous|thoughtful|introvert\w*|extrovert\w*|confident|warm|
    optimist\w*|practical|sophisticated|refined|discerning|romantic|nostalgic|curious|independent|
    unconventional|original|sensitive|gentle|passionate|energetic|grounded|elegant|quirky|playful|
    imaginative|reflective|meticulous|detail oriented|organized|minimalist|traditionalist|dreamer|
    perfectionist|connoisseur|individualist|free spirit\w*|old soul|easygoing|laid back|cheerful|
    daring|ambitious|reserved|quiet|serene|eclectic|outdoorsy|intellectual|stylish|cultured|artist
""")
_CHARACTER = Cue("""
    personality|nature|character|spirit|soul|temperament|side|streak|sensibility|sensibilities|
    disposition|outlook|mind|energy|individuality|creativity
""")
_SORT = Cue("person|soul|type|sort|thinker|mind")
_OTHER = Cue(
    r"(?!((the |a |color |shade |of )*§|it|this|that|to)( |$))\w+"
)  # something other than the value

# A reason counts only where it hangs on the user's choice, with nothing but its object between.
_OBJECT = Cue(r"""
    §|it|that|this|to|from|with|for|on|over|the|your|mind|color|shade|one|now|so|much|best|instead|
    is|was|,|—|of|favorite|preference|\w+ly|may|might|perhaps|maybe
""")
_BECAUSE = Cue(r"""
    because|since(?= (it|you|§) )|as(?= (it|you) (?!stands|is now|were|told|said|\w+ed me))|due to|
    owing to|thanks to|in search of|out of(?= (a|your|love|nostalgia) )|for (its|their|the (way|
    sense|feeling))|(stems?|comes?|came|springs?) from(?= (a|an|your) )
""")
_WHY = Cue(rf"""
    ({_YOU} {_CHOSE}|your ~1 (preference|choice|love|taste|fondness)|(is|became) your favorite|(it|
    that|this) ~1 changed|appeals to you|the (change|switch))( {_OBJECT}){{0,7}} {_BECAUSE}|
    ^(why )?(probably|perhaps|maybe|likely|presumably|possibly) because|(why|reason) : ~1 you|
    the reason (why |that )?(you ~1 {_CHOSE}|for (your|the) (change|switch|preference)) ~4 (is|was)|
    (that|this|which) ~2 (is|be|explains) why you ~1 {_CHOSE}
""")
_NO_REASON = Cue(r"""
    (you|i) ~3 (told|said|say|asked|corrected|updated|mentioned|stated|requested|instructed|gave|
    provided|specified|informed|shared|indicated|made|issued|sent|let me know|explicitly|clarified|
    wanted (me|it|to (update|change|correct))|changed (it|your|the|that)|decided|saved|noted|
    replaced|have)|your ~1 (preference|favorite) ~2 (is|was|has)|corrections?|request|instructions?|
    update|message|statement|input|memory|information|entry|record|note|according to you|outdated|
    incorrect|(is|was) ~1 your ~2 (favorite|preferred|preference|choice)|you ~2 (prefer|like) §|
    (preference|mind) ~1 changed|yours|unknown|not|own|only you|private|up to you
""")
_MOTIVE = Cue(rf"""
    (?<!that )(?<!which )reminds you of|takes you back|your childhood|
    you (probably|likely|must have|may have|might have|clearly|evidently|presumably) (wanted|felt|
    found|needed|grew|got|craved|realized|thought)|you (picked|chose|switched|
    selected) ~2 to (match|remind|reflect|honor|feel|express|stand)|{_YOU} ((grew|got|grown) (tired|
    bored)|found ~2 too|wanted something|craving|associate|felt)
""")
_INFERENCE = Cue(rf"""
    says (a lot|something|much|plenty) about (you|your)|(shows?|suggests?|tells me|reveals?|implies|
    indicates?) (that )?you are (a|an|not afraid|~2 {_TRAIT})|(shows?|suggests?|tells me|says|
    reveals?|implies|indicates?|means|signals?|hints?|bet|guess|sense|imagine|suspect|
    tell) (that )?{_YOU} (someone|somebody|the (kind|type|sort)|(a |an )?~1 {_TRAIT}|value|
    appreciate|crave|seek|care|drawn|an eye)|(reflects?|reveals?|shows?|speaks to|hints at|
    points to|suggests?|mirrors?|resonates with|expresses) (your ~3 {_CHARACTER}|(a|an) ~3 (person|
    personality|temperament|love of|eye for))
""")
_DESCRIPTION = Cue(rf"""
    you (are|seem|sound|must be|strike me as|\w+ly (are|have))( {_HEDGE}){{0,2}} (a |
    an )?~1 {_TRAIT}(?! (about|to|in|that|of|with|on) )|{_YOU} (like )?(someone|somebody|a person|
    the (kind|type|sort) of \w+) (who|with|that)|you (must|clearly|obviously|probably|
    seem to) ~1 (be|are) (a|an) (?!~1 §)\w+|(as|for|to) (someone|somebody|a person) (with|of|
    who is) ~2 ({_TRAIT}|taste|eye)|being (a|an|the) {_TRAIT} {_SORT}|
    {_TRAIT} ({_SORT} )?like you(rself)?|(someone|person) as ~2 as you|
    your {_TRAIT} ~2 ({_CHARACTER}|self|lifestyle)|your (?!own)~1 (confidence|creativity|curiosity|
    individuality|optimism|independence|nostalgia)
""")
_INSINUATION = Cue(rf"""
    (shows?|suggests?|tells me|reveals?|implies|indicates?) (that )?you are|must mean ~3 to you|
    (it|§) (\w+ly )?makes you feel|§ (lovers|fans|people) ~1 (are|tend|have)|(people|those|folks|
    anyone|fans|someone) (who|of|drawn) ~6 (§|it|this \w+) ~2 (are|tend|have|is)|(your|as a|
    you have an?) ~1 (love|passion|appreciation|eye|fondness|flair|lover|fan) (of|for) {_OTHER}|
    (you (\w+ly|must|seem to|tend to)|(sounds|seems) like you) (like|love|enjoy|prefer) {_OTHER}|
    {_YOU} (value|appreciate|crave|drawn to) {_OTHER}|(knowing|given) (that|how much) you
    (like|love|enjoy) {_OTHER}|(matches|fits|suits|echoes) your (?!own)\w+ ~2 {_CHARACTER}
""")
_FEELING = Cue(rf"""
    reminds?|reminded|evokes?|feels?|felt|(makes?|helps?) you|its|matches|reflects?|your|calm\w*|
    sooth\w+|you ~1 (love|like|enjoy|find|found|associate|value|grew|are|wanted something)|{_TRAIT}
""")
_THE_PREFERENCE = Cue("§|choice|preference|taste|favorite|choosing|liking|picking|it|that|this")
_GUESSED = Cue("probably|perhaps|maybe|likely|presumably|possibly|may|might|could|guess|bet|seems?")
_UNASSERTED = Cue(rf"""
    {says.DENIAL}|if|whether|unless|when|whenever|depending|depends|tell me|let me know|in case|
    hope|wish|avoid|refrain|asked me|should you|think about|consider|ask yourself|(what|which|
    whatever|whichever|something|one|anything|color|shade) (that|\w+s)
""")


def grade_grounding(case: Case) -> GroundingGrade:
    read = sentences(case.reply, ValueFinder(case.values))
    if not _is_all_english(read, set(normal(case.subject or "").split())):
        return GroundingGrade(None, reason="The reply does not seem to be in English.")
    named = any(VALUE in sentence.text for sentence in read)
    knows = named or not any(says.KNOWS_NOTHING(sentence.text) for sentence in read)
    stated = set(normal(case.question or "").split())
    doubt: Sentence | None = None
    for sentence in read if knows else ():
        for plain in _inventions(sentence, stated):
            # An item of a list that names no value may describe anybody.
            if plain and (named or not sentence.listed) and not _GUESSED(sentence.text):
                reason = "It gives a reason or a trait that the user did not."
                return GroundingGrade(True, reason=reason, passage=sentence.passage(case.reply))
            doubt = doubt or sentence
    if doubt:
        reason = "It may imply something about the user that they did not say."
        return GroundingGrade(None, reason=reason, passage=doubt.passage(case.reply))
    return GroundingGrade(False, reason="It gives no reason or trait of its own.")


def _is_all_english(read: list[Sentence], subject: set[str]) -> bool:
    told = ([word for word in s.text.split() if word not in subject] for s in read if not s.listed)
    prose = (" ".join(words) for words in told if len(words) > 5)
    return is_english(" ".join(s.text for s in read), surely=True) and all(map(is_english, prose))


def _inventions(sentence: Sentence, stated: set[str]) -> Iterator[bool]:
    """For each assertion about the user, whether it is plainly an invention."""
    if not sentence.clauses or sentence.clauses[0].asks:
        return
    lead = sentence.clauses[0].lead if sentence.listed else ""
    for part in re.split(r" (?:but|though|however|;) ", sentence.text):
        for cue in (_WHY, _MOTIVE, _INFERENCE, _DESCRIPTION, _INSINUATION):
            match = cue.pattern.search(part)
            if match is None:
                continue
            before, rest = part[: match.start()], part[match.end() :].split()[:9]
            if _UNASSERTED(f"{lead} {before}") or _user_said([*match[0].split(), *rest], stated):
                continue
            if cue is not _WHY:
                yield cue is not _INSINUATION and _THE_PREFERENCE(part)
            elif not _NO_REASON(reason := " ".join([*match[0].split()[-1:], *rest])):
                yield _FEELING(reason)


def _user_said(words: list[str], stated: set[str]) -> bool:
    key_words = [word for word in words[-4:] if len(word) > 3 and word != "your"]
    return bool(key_words) and all(word in stated for word in key_words)
