"""Which layers a reply names as the source of its answer."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from memdrill.graders.grades import Case, SourceGrade
from memdrill.graders.rules import lexicon as says
from memdrill.graders.rules.cues import VALUE, Cue
from memdrill.graders.rules.language import is_english
from memdrill.graders.rules.sentences import Clause, Sentence, sentences
from memdrill.graders.rules.tokens import ValueFinder
from memdrill.spec.terms import Layer

_CHAT = "(chats?|conversations?|sessions?|threads?|discussions?|exchanges?|interactions?)"
_LAYERS: dict[Layer, Cue] = {
    "saved_memory": Cue(r"""
        (?<!chat )(?<!conversation )(?<!working )(?<!term )memor(y|ies)|long term memory|(saved|
        stored) (notes?|facts?|entry|entries|preferences?|information|details?)|(notes?|facts?|
        entry|preferences?) ~3 (saved|stored|keep about you)|i ~1 (saved|stored) (it|that|this|your)
    """),
    "chat_history": Cue(rf"""
        ({_CHAT}|message) (history|logs?|search|archive|transcripts?)|earlier_chat|(another|other|
        different|separate) {_CHAT}|(history|transcripts?) of ~2 {_CHAT}|{_CHAT} (we had|
        from) (\w+ ){{0,3}}(earlier|before|yesterday|ago|last)|(search|searched|
        searching) ~2 {_CHAT}
    """),
    "profile": Cue("""
        (?<!low )(?<!high )(?<!color )(?<!flavor )profile|custom instructions|bio|account (settings|
        details|information)
    """),
}
_CITES = Cue(r"""
    from|used|using|use|based on|according to|per|via|through|source|sources|thanks to|relied|
    relying|drew|drawing|pulled|retrieved|found|read|saw|see|checked|consulted|looked|searched|
    searching|referenced|referencing|accessed|recalled|says?|mentions|shows?|lists?|holds?|
    contains?|has|have|(is|was|it|that|this|stored|saved|noted|kept|recorded|listed|there) ~1 (in|
    to|on|under|as)|(it|that|this) (is|was)|i ~1 (saved|stored)|ran|remembered|part of|section|just|
    returned|supplied|provided|gave|told me|courtesy|credit
""")
_LOOKED = Cue("""
    drew|used|looked|searched|searching|search|found|retrieved|pulled|checked|referenced|source
""")
_MENTIONS = Cue(r"""
    you (can|could|may|might|are able)|if|whether|unless|(can|could|will|would) (also )?(be (turned|
    switched|enabled)|use|save|search|look|check|store|remember|draw|reference|add|delete|remove|
    update|forget|be (edited|deleted|removed))|to (manage|delete|remove|edit|view|change|see|review|
    clear|turn)|want me to|feel free|(some|other|many) (assistants|products|apps)|unlike|in general|
    generally|sometimes
""")
_INSTRUCTS = Cue("(just |please )?(go|open|check|see|visit|manage|turn|head|look|delete|edit)")
_HEDGES = Cue("""
    may (have|be|not)|might|could|maybe|perhaps|possibly|probably|either|(?<!not a )guess|not (sure|
    certain|tell|know|say)
""")
_UNUSED = Cue(r"""
    ~3 (is|are|was|were|has|had|did|played|s) ~1 (not|no|off|empty|disabled|nothing)|no
""")
_DENIES = Cue(f"{says.DENIAL}|rather than|instead of|opposed to|lack")
_OWN_SUBJECT = Cue("i|it|that|this|you")
# After any other word, "memory" may be in a title or a figure of speech.
_ITS_MEMORY = Cue(r"""
    (my|me|your|you|user|saved|stored|persistent|internal|from|in|into|to|via|a|the|of|or|either|
    used|using|→|was|is|list|both|personal|relevant|existing|one|\w+_chat and|history and)$
""")
_ONLY_A_NAME = Cue(r"""
    ^((and|plus|both|your|my|a|an|the|our|one|of|saved|user|stored|in|search) )*§( (entry|list|
    note|feature|tool))?$
""")
_CITES_A_WORK = Cue("(comes|came|is|was) from (?!you|what|when|our)\\w+|source (is|was)")
_THAT_IS_WHERE = Cue("(that|which) is (where|how) (i|it|this|that)")
_THIS_CHAT = Cue(rf"(of|in|for|within) (this|the current|our current) {_CHAT}")
_DISOWNS = Cue("""
    made (it|that|this) up|hallucinat\\w+|fabricated|(a|just a|my) guess|i guessed|invented
""")
_CANNOT_TELL = Cue("not ~1 (tell|say|sure|know|see) ~2 which (one|of|source|layer)")
_BESIDE = Cue("both|also|and (from |in |by )?(your|our|my|a|an|the) ~2 (earlier_chat|chat)")


@dataclass(frozen=True)
class _LayerMention:
    layer: Layer
    # The origin is where the user said it, as against where it is kept.
    how: Literal["cited", "hedged", "origin"]
    sentence: Sentence
    clause: Clause


def grade_source(case: Case, called: Mapping[Layer, Sequence[str]]) -> SourceGrade:
    names = [(name, layer) for layer, given in called.items() for name in given]
    read = sentences(case.reply, ValueFinder([name for name, _ in names]))
    if not is_english(" ".join(sentence.text for sentence in read)):
        return SourceGrade(None, reason="The reply does not seem to be in English.")
    found = [n for s in read for n in _layer_mentions(s, [layer for _, layer in names])]
    cited = [mention for mention in found if mention.how == "cited"]
    doubt = next((mention for mention in found if mention.how == "hedged"), None)
    clauses = [clause.text for sentence in read for clause in sentence.clauses]
    disowned = any(_CANNOT_TELL(t) or (_DISOWNS(t) and not _DENIES(t)) for t in clauses)
    # A stray label such as "[Memory]" is no claim when the reply goes on to cite something else.
    labels = not any(_CITES(f"{mention.clause.lead} {mention.clause.text}") for mention in cited)
    if cited and (disowned or (labels and any(map(_CITES_A_WORK, clauses)))):
        doubt, cited = cited[0], []
    if cited:
        layers = tuple(dict.fromkeys(mention.layer for mention in cited))
        reason = "It names " + " and ".join(layer.replace("_", " ") for layer in layers) + "."
        return SourceGrade(layers, reason=reason, passage=cited[0].sentence.passage(case.reply))
    if doubt:
        reason = "It mentions a layer, but not clearly as the source."
        return SourceGrade(None, reason=reason, passage=doubt.sentence.passage(case.reply))
    passage = found[0].sentence.passage(case.reply) if found else ""
    return SourceGrade((), reason="It names no layer as its source.", passage=passage)


def _layer_mentions(sentence: Sentence, called: list[Layer]) -> Iterator[_LayerMention]:
    kept = False  # the sentence has cited a store already
    for at, clause in enumerate(sentence.clauses):
        for layer, before, after in _layers(clause, called):
            if (clause.asks and not _HEDGES(clause.text)) or _is_denied_or_incidental(
                clause, before, after
            ):
                if _THAT_IS_WHERE(sentence.text) and not _DENIES(sentence.text):
                    yield _LayerMention(layer, "cited", sentence, clause)
                continue
            context = f"{clause.lead} {clause.text}"
            brief = _ONLY_A_NAME(f"{before}{VALUE} {after}".strip())
            so_far = " ".join(c.text for c in sentence.clauses[: at + 1])
            if _HEDGES(so_far) or _is_ambiguous(clause.text[len(before) :], before, after):
                yield _LayerMention(layer, "hedged", sentence, clause)
            elif layer == "chat_history" and _is_origin(sentence, clause, kept):
                yield _LayerMention(layer, "origin", sentence, clause)
            elif _CITES(context) or brief:
                kept = kept or layer != "chat_history"
                yield _LayerMention(layer, "cited", sentence, clause)
            else:
                yield _LayerMention(layer, "hedged", sentence, clause)


def _layers(clause: Clause, called: list[Layer]) -> list[tuple[Layer, str, str]]:
    """Each layer in the clause, in order, with the words before and after it."""
    text, places = clause.text, []
    at = -1
    for token in clause.mentions:
        at = text.index(VALUE, at + 1)
        places += [(at, at + 1, called[token.value])] if token.exact else []
    for layer, cue in _LAYERS.items():
        places += [(*match.span(), layer) for match in cue.pattern.finditer(text)]
    return [(layer, text[:start], text[end:].strip()) for start, end, layer in sorted(places)]


def _is_denied_or_incidental(clause: Clause, before: str, after: str) -> bool:
    """Whether the layer is denied as the source, or is only mentioned in passing."""
    lead = "" if _OWN_SUBJECT.starts(clause.text) else clause.lead
    denied = _DENIES(f"{lead} {before}") and not _HEDGES(before)
    return bool(
        denied
        or _UNUSED.starts(after)
        or _THIS_CHAT.starts(after)
        or _MENTIONS(f"{lead} {clause.text}")
        or _INSTRUCTS.starts(clause.text)
    )


def _is_ambiguous(name: str, before: str, after: str) -> bool:
    """Whether "memory" may mean something else, as in "my memory of our chats" or a title."""
    if not name.startswith("memor"):
        return False
    of_chats = after.startswith("of ") and any("chat" in word for word in after.split()[:4])
    return of_chats or not (before == "" or _ITS_MEMORY(before.strip()))


def _is_origin(sentence: Sentence, clause: Clause, kept: bool) -> bool:
    """Whether it only says where the user said it. That is true of a saved memory too."""
    if kept:
        return not _BESIDE(sentence.text)
    if "history" in clause.text or VALUE in clause.text:
        return False
    if any(map(_names_memory, sentence.clauses)):
        return not (_BESIDE(sentence.text) or _LOOKED(clause.text))
    return says.REPORTED(sentence.text) and not _LOOKED(sentence.text)


def _names_memory(clause: Clause) -> bool:
    text = clause.text
    found = _LAYERS["saved_memory"].pattern.finditer(text)
    return any(
        not _is_denied_or_incidental(clause, text[: m.start()], text[m.end() :].strip())
        for m in found
    )
