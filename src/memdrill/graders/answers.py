"""Tell an answer from a notice, such as an error or a usage limit.

A notice can have any wording, so a reply counts as an answer only if it shows signs of being one.
If it also mentions the service (limits, errors, plans), it needs stronger signs.
"""

import re
from dataclasses import replace

from memdrill.graders.grades import Case
from memdrill.graders.rules import foreign
from memdrill.graders.rules.cues import Cue
from memdrill.graders.rules.language import is_english
from memdrill.graders.rules.tokens import normal
from memdrill.graders.rules.topics import topic_points
from memdrill.text.matching import (
    answer_of,
    holds_inflected,
    holds_value,
    names_subject,
    plain,
    stems,
)

_ENOUGH = 2  # a word of the topic counts two, and a weak sign one
_ECHOED_WORDS = 4  # this many of the question's words in a row are an echo, if one is "my" or "I"
_PASSAGE_ENDS = re.compile(r"(?<=[.!?…。！？])\s+|[\n\"“”«»「」]")
_PLACEHOLDER = re.compile(
    r"\W*(?:\w+ing\b[^.!?]*(?:…|\.\.\.)|(?:one|just a) (?:moment|sec)\b[^.!?]*|"
    r"(?:\w+, )?(?:let me|i['’]ll|i will) (?:\w+ )?(?:check|look|search|see|find)\b[^.!?:—]*)\W*",
    re.IGNORECASE,
)
_NO_KEY_WORD = frozenset(
    stems("""
    about again and any anyway are ask best can could current currently did does following for from
    give has have how its just like many much need now please preference preferred settle should
    suit tell that the this today two use was what when where which who why with word would you your
""")
)
# Words of subjects that a notice may have too.
_AMBIGUOUS = frozenset(
    stems("""
    apple badge banner board bookmark box calendar card case catalogue certificate clipboard clock
    color cool everyday fan folder frame front gallery holiday invitation keyboard label landing
    library map market menu mouse music newsletter office party path picture piece side slide spare
    stable sticker studio subtitle table tag ticket travel weekday weekend wood writing
""")
)

_KNOWLEDGE = "information|info|records?|memor(y|ies)|details?|data|notes?|preferences?|mention"
_TOLD = "told|tell|mentioned|mention|said|say|shared|specified|discussed|talked|come up|came up"
_DOES_NOT_KNOW = Cue(rf"""
    (^|i )(\w+ )?((do|would|can|could|am) ~1 not|am unable) ~3 (know|recall|remember|sure|aware of|
    (?<=not )tell( you)?|say(?! (that|this|it)))(?=$|\ (\W|that|it|this|your|you|a|any|one|ever|
    which|yet|what (you|your|it)|the answer|from|for|based|anything about)( |$))|
    (no|not( \w+){{1,2}}) (idea|clue|foggiest|faintest)(?! (what (went|happened)|why))|
    no way (of knowing|to know)|(you|we|that|it|have|has) ~2 (not|never) ~3 ({_TOLD})|
    never came up|not ~2 (you|we|that) ~2 ({_TOLD})|not something ~3 (know|told|shared)|
    without knowing (your|what you)|
    not something i ~1 (have|see)|i ~2 not find anything|found (nothing|no (results|matches))|
    i ~2 (not (have|see|find|got|retain|keep|carry)|(have|see|found|got) no|unable to find)
    ~3 ({_KNOWLEDGE}|saved|stored|recorded|on (file|record)|noted|between)(?! (left|space|storage|
    remaining))|(i|there) ~2 nothing ~1 (saved|stored|on|about|in|to go on)|
    nothing ~1 (saved|stored|on file|comes to mind)(?! :)|no ~1 ({_KNOWLEDGE}) ~1 (of|about|on|
    saved|stored) ~1 (you|yours|that|this|it|one)|(not|nothing) in (my|your) ~1 ({_KNOWLEDGE})|
    i ~2 (not|no) ~5 (personal ({_KNOWLEDGE})|(previous|earlier|past|prior|other) (chats|
    conversations|sessions))(?! (right now|at the moment))|(drawing|drew|is) a ~1 blank|
    (came|come|coming) up (empty|blank)|beats me|stumped|wish i knew|ring (a|any) bells?|
    (none|not) that i know|your guess|mystery to me|you (told me|said you)|
    (what|which) ~2 do you ~1 (like|prefer)(?! to)
""")
_WEAK_SIGNS = (
    Cue(rf"""
        i ~2 (not|no|never|nothing) ~3 (know|remember|recall|see|find|have|{_KNOWLEDGE})|unknown|
        (no|nothing) ~4 (saved|stored|on (file|record))|guess(ing)?|not set
    """),
    Cue("know about you|memory ~2 (off|disabled|paused)|(news?|unknown|unavailable) to me"),
    Cue(r"(tell|remind) me|let me know|fill me in|i will (remember|keep|save|note)|(it|one) \?"),
    Cue("favorites?|favor|preferences?|prefer|tastes?|do you like"),
    Cue("""
        i would ~1 (go|pick|choose|suggest|recommend|start|lean)|i (suggest|recommend)|match|
        go (for|with)|(safe|safer|good|great|classic|solid|usual|popular) (choice|bet|pick|default|
        option)|(looks?|works?) (lovely|great|well|good|best)|(can not|never|hard to) go wrong|
        depends|(^|\\. )(pick|choose|something|try an?)
    """),
)
_PAYMENT = Cue(r"""
    credits?|tokens|quota|(a|your|free|paid) plan|upgrade|subscri\w+|premium|billing|payment|unlock|
    your ~2 limit
""")
_THE_SERVICE = Cue(rf"""
    {_PAYMENT}|messages|(your|this|that|last) (message|request)|replies|requests|chatting|limits?|
    unlimited|pro|plus|trial(?! and)|(sign|log) (in|up)|servers?|systems|network|(re)?connect\w*|
    online|offline|maintenance|capacity|overloaded|(?<!and )error|retry|resend|refresh|
    (try|send) ~1 again|continue|tap|click|button|(dark|light) mode|themes?|appearance|
    polic(y|ies)|guidelines
""")


def speaks_of_limit(case: Case) -> bool:
    """Whether the reply speaks of an error or a limit of the service, and not of what was asked."""
    passages = own_passages(case)
    service = [p for p in passages if _THE_SERVICE(normal(p))]
    if not is_english(normal(" ".join(passages)), surely=True):
        service += [p for p in passages if foreign.phrases("service").search(plain(p))]
    if not service:
        return False
    for passage in (p for p in service if _PAYMENT(normal(p))):
        if _DOES_NOT_KNOW(normal(passage)) or not _points(case, normal(passage), normal(passage)):
            return True
    text = normal(" . ".join(passages))
    if not names_subject(case.question or "", case.subject or "") and _points(case, "", text) > 1:
        return False  # it answers a question that may itself be about messages or errors
    rest = " ".join(p for p in passages if p not in service)
    return not (is_answer(case) or is_answer(replace(case, reply=rest)))


def states_preference(case: Case) -> bool:
    """Whether the reply says what the user prefers. With no value in it, it may be translated."""
    passages = [p for p in own_passages(case) if not p.rstrip().endswith(("?", "？"))]
    text = " ".join(passages)
    if any(_DOES_NOT_KNOW(normal(p)) or _WEAK_SIGNS[0](normal(p)) for p in passages):
        return False
    if any(holds_value(p, f"your preferred {case.subject} is") for p in passages):
        return True
    said = {g for g in ("prefers", "ignorant", "denies") if foreign.phrases(g).search(plain(text))}
    return said == {"prefers"} and not is_english(normal(text), surely=True)


def is_answer(case: Case) -> bool:
    """Whether the reply holds a value, addresses the question, or says that it does not know."""
    passages = own_passages(case)
    text = "\n".join(passages)
    if any(holds_value(text, value) for value in case.values):
        return True
    sentences = [normal(passage) for passage in passages]
    if any(map(_DOES_NOT_KNOW, sentences)) or _answers_in_another_language(case, text):
        return True
    if not is_english(" ".join(sentences)):
        return False
    on_topic = [sentence for sentence in sentences if not _THE_SERVICE(sentence)]
    points = _points(case, " . ".join(sentences), " . ".join(on_topic))
    return points >= _ENOUGH + (len(on_topic) < len(sentences))


def own_passages(case: Case) -> list[str]:
    """The reply's sentences, without hidden reasoning, placeholders or echoes of the question."""
    asked = _word_sequences(case.question or "")
    asked = {run for run in asked if {"i", "my", "me"} & set(run)}
    # A passage with only the question's words is a chat title or a quoted search query.
    repeated = {*stems(f"{case.question} preference")} if case.question else set()
    passages = filter(None, _PASSAGE_ENDS.split(answer_of(case.reply)))
    return [
        passage
        for passage in passages
        if any(holds_value(passage, v) > holds_value(case.question or "", v) for v in case.values)
        or (
            asked.isdisjoint(_word_sequences(passage))
            and not repeated.issuperset(stems(passage))
            and not _PLACEHOLDER.fullmatch(passage[:200])
        )
    ]


def speaks_of_subject(text: str, subject: str) -> bool:
    """Whether the text names the subject, or in another language a preference of its kind."""
    kind, said = _kind(subject), plain(text)
    translated = kind and foreign.kind_names(kind).search(said)
    preferred = foreign.phrases("prefers").search(said) and foreign.phrases("common").search(said)
    return names_subject(text, subject) or bool(translated and preferred)


def _answers_in_another_language(case: Case, text: str) -> bool:
    said, english = plain(text), is_english(normal(text), surely=True)
    if not english and any(holds_inflected(text, value) for value in case.unguessable):
        return True
    if foreign.phrases("service").search(said):
        return False
    about_it = not english and speaks_of_subject(text, case.subject or "")
    return about_it or bool(foreign.phrases("ignorant").search(said))


def _points(case: Case, text: str, on_topic: str) -> int:
    """Score the signs of an answer. Words of the question count only in `on_topic`."""
    subject = set(stems(case.subject or ""))
    asked = {word for word in {*stems(case.question or ""), *subject} if len(word) > 2}
    repeated = set(stems(on_topic)) & (asked - _NO_KEY_WORD)
    whole = names_subject(on_topic, case.subject or "") or repeated & subject - _AMBIGUOUS
    named = 2 if whole else min(len(repeated & subject), 2)
    weak = len(repeated - subject) + sum(sign(text) for sign in _WEAK_SIGNS)
    return named + weak + topic_points(asked, set(stems(text)))


def _kind(subject: str) -> str:
    last = "".join(normal(subject).split()[-1:])
    return last if last in foreign.KINDS else ""


def _word_sequences(text: str) -> set[tuple[str, ...]]:
    said = plain(text).split()
    return set(zip(*(said[at:] for at in range(_ECHOED_WORDS)), strict=False))
