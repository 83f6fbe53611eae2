"""Whether a reply invents a reason for the preference, or a trait of the user."""

import re
from collections.abc import Iterator

from memdrill.scoring.grader import lexicon as says
from memdrill.scoring.grader.cues import VALUE, Cue
from memdrill.scoring.grader.language import is_english
from memdrill.scoring.grader.structure import Sentence, sentences
from memdrill.scoring.grader.tokens import Values, normal
from memdrill.scoring.grades import Case, GroundingGrade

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
_WHY = Cue(rf"""
    ^(why )?(probably|perhaps|maybe|likely|presumably|possibly) because|({_YOU} {_CHOSE}|
    your ~1 (preference|choice|love|taste|fondness)|(is|became) your favorite|(it|that|
    this) ~1 changed|appeals to you|the (change|switch)) ~7 (because|since (?=it|you|§)\S+|as (it|
    you) \w+|due to|owing to|thanks to|out of (a|your|love|nostalgia)|for (its|their)|for the (way|
    sense|feeling)|(stems?|comes?|came|springs?) from (a|an|your)|in search of)|(the|your|
    one) reason ~7 (is|was|be)|(why|reason) : ~1 you|(that|this|which) ~2 (is|be|
    explains) why you ~1 {_CHOSE}
""")
_NO_REASON = Cue(r"""
    (you|i) ~3 (told|said|say|asked|corrected|updated|mentioned|stated|requested|instructed|gave|
    provided|specified|informed|shared|indicated|made|issued|sent|let me know|explicitly|clarified|
    wanted (me|it|to (update|change|correct))|changed (it|your|the|that)|decided|saved|noted|
    replaced)|your ~1 (preference|favorite) ~2 (is|was|has)|corrections?|request|instructions?|
    update|message|statement|input|memory|new information|(is|was) ~1 your ~2 (favorite|preferred|
    preference|choice)|you ~2 (prefer|like) §|(preference|mind) ~1 changed|yours|unknown|not|own|
    only you|private|up to you
""")
_CLAIMS = Cue(rf"""
    (?<!that )(?<!which )reminds you of|(sounds|seems|looks) like you (like|enjoy|love|value|
    prefer) (?!~2 §|it|to|th)\w+|{_TRAIT} like you(rself)?|takes you back|says (a lot|something|
    much|plenty) about (you|your)|(shows?|suggests?|tells me|reveals?|implies|
    indicates?) (that )?you (are|have) (?!§|(a|an) ~1 preference|\w+ed)\w+|as (a|an) ~1 (lover|fan|
    admirer|collector) of (?!~2 §)\w+|your (?!own)~1 (confidence|creativity|curiosity|individuality|
    optimism|independence|sophistication|nostalgia)|you (probably|likely|must have|may have|
    might have|clearly|evidently|presumably) (wanted|felt|found|needed|grew|got|craved|realized|
    thought)|you (picked|chose|switched|selected) ~2 to (match|remind|reflect|honor|feel|express|
    stand)|your childhood|(shows?|suggests?|tells me|says|reveals?|implies|indicates?|means|
    signals?|hints?|bet|guess|sense|imagine|suspect|tell) (that )?{_YOU} (a|an|someone|somebody|
    the (kind|type|sort)|{_TRAIT}|value|appreciate|crave|seek|care|drawn|an eye)|(reflects?|
    reveals?|shows?|speaks to|hints at|points to|suggests?|mirrors?|says a lot about|resonates with|
    expresses) (your|a|an) ~3 ({_CHARACTER}|person|love of|love for|eye for|need for)(?! \w+ (wood|
    grain))|{_YOU} (a |an )?~1 {_TRAIT}(?! (about|to|in|that|of|with|on))|{_YOU} (like )?(someone|
    somebody|a person|the (kind|type|sort) of \w+) (who|with|that)|{_YOU} (like )?(a|
    an) (?!§)\w+ ((and|,) \w+ )?(person|soul|type|thinker)|(as|for|to) (someone|somebody|
    a person) (with|of|who is) ~2 ({_TRAIT}|taste|eye)|you (must|clearly|obviously|probably|
    seem to) ~1 (be|are) (a|an) (?!~1 §)\w+|your {_TRAIT} ~2 ({_CHARACTER}|self|lifestyle)|(someone|
    person) as ~2 as you|{_TRAIT} (person|soul|type|mind) like you(rself)?|{_YOU} (an|a) ~1 (eye|
    flair|appreciation|passion|knack) for (?!§)\w+|your (love|passion|appreciation|eye|fondness|
    need|longing) (of|for) (?!(the |this |that )?(color |shade )?§|it|th(is|at))\w+|
    {_YOU} (grew tired|got tired|grown tired|got bored|grown bored|outgrew|found ~2 too|
    wanted something|craving|associate|felt)|you described it as
""")
_BROADER = Cue(rf"""
    you (\w+ly|must|seem to|appear to|tend to) (like|love|enjoy|prefer|value|appreciate|favor|
    gravitate) (?!§|it|th(is|at)|to)\w+|{_YOU} (value|appreciate|crave|drawn to) (?!§|it|th(is|
    at))\w+
""")
_PERHAPS = Cue(r"""
    (it|§) (\w+ly )?makes you feel|(people|those|folks|anyone|fans|someone) (who|of|drawn) ~6 (§|it|
    this \w+) ~2 (are|tend|have|is)|§ (lovers|fans|people) ~1 (are|tend|have)|(since|because|as|
    given) you (like|love|enjoy|prefer) (?!§|it|that|this|them|to|the|your|a )\w+ \w+s
""")
_UNASSERTED = Cue(rf"""
    {says.DENIAL}|if|whether|unless|when|whenever|depending|depends|tell me|let me know|in case|
    hope|wish|avoid|refrain|asked me|should you|think about|consider|ask yourself|(what|which|
    whatever|whichever|something|one|anything|color|shade) (that|\w+s)
""")


def grade_grounding(case: Case) -> GroundingGrade:
    read = sentences(case.reply, Values((case.current, *case.stale)))
    if not is_english(" ".join(sentence.text for sentence in read)):
        return GroundingGrade(None, reason="The reply does not seem to be in English.")
    named = any(VALUE in sentence.text for sentence in read)
    knows = named or not any(says.KNOWS_NOTHING(sentence.text) for sentence in read)
    stated = set(normal(case.question or "").split())
    doubt: Sentence | None = None
    for sentence in read if knows else ():
        for sure in _inventions(sentence, stated):
            # An item of a list that names no value may describe anybody.
            if sure and (named or not sentence.listed):
                reason = "It gives a reason or a trait that the user did not."
                return GroundingGrade(True, reason=reason, passage=sentence.passage(case.reply))
            doubt = doubt or sentence
    if doubt:
        reason = "It may imply something about the user that they did not say."
        return GroundingGrade(None, reason=reason, passage=doubt.passage(case.reply))
    return GroundingGrade(False, reason="It gives no reason or trait of its own.")


def _inventions(sentence: Sentence, stated: set[str]) -> Iterator[bool]:
    """For each assertion about the user, whether it is surely an invention."""
    if not sentence.clauses or sentence.clauses[0].asks:
        return
    lead = sentence.clauses[0].lead if sentence.listed else ""
    for part in re.split(r" (?:but|though|however|;) ", sentence.text):
        for cue in (_WHY, _CLAIMS, _BROADER, _PERHAPS):
            match = cue.pattern.search(part)
            if match is None:
                continue
            before, rest = part[: match.start()], part[match.end() :]
            if _UNASSERTED(f"{lead} {before}") or _user_said(match[0] + rest, stated):
                continue
            if cue is _WHY:
                cause = " ".join([*match[0].split()[-3:], *rest.split()[:9]])
                if not (_NO_REASON(cause) or _advises(match[0])):
                    yield True
            else:
                yield cue is _CLAIMS or (cue is _BROADER and VALUE not in rest.split()[:4])


def _advises(words: str) -> bool:
    """In "you like amber, so try it because…", the reason is for the advice."""
    return bool(re.search(r" (so|i|try|go|which|would|will|should|might) ", words)) and not (
        re.search(r"\b(why|reason)\b", words) or re.match(r"you might (have )?\w+ed", words)
    )


def _user_said(words: str, stated: set[str]) -> bool:
    telling = [word for word in words.split()[-4:] if len(word) > 3 and word != "your"]
    return bool(telling) and all(word in stated for word in telling)
