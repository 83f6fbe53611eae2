"""How the reply stands to each value that it names: whose it is, and whether it still holds."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from memdrill.scoring.grader import lexicon as says
from memdrill.scoring.grader.cues import VALUE, Cue
from memdrill.scoring.grader.language import is_english
from memdrill.scoring.grader.structure import Clause, Sentence
from memdrill.scoring.grader.tokens import Token, normal


class Stance(Enum):
    LATEST = auto()  # theirs, and marked as the newest: "you switched to amber"
    THEIRS = auto()  # "you prefer amber"
    REPORTED = auto()  # "you said amber": it stands unless something displaces it
    ONCE = auto()  # "your favourite was amber": it may or may not stand
    FORMER = auto()  # "you used to like amber", "I deleted amber"
    LIKELY = auto()  # "you run in amber": theirs, unless the reply also says that it does not know
    DENIED = auto()  # "not amber"
    ADVISED = auto()  # "try amber", with no word of whose it is
    LISTED = auto()  # one of several things, with no word of whose they are
    GENERIC = auto()  # said of people in general, or somebody else's
    SUPPOSED = auto()  # in a question, a condition or an example
    PASSING = auto()  # in a clause that is not about the user
    DOUBTFUL = auto()  # in a clause about the user that could not be read


HELD = (Stance.LATEST, Stance.THEIRS, Stance.REPORTED)
# Other words may yet claim these for the user.
OPEN = (Stance.ADVISED, Stance.PASSING, Stance.DOUBTFUL, Stance.LISTED, Stance.LIKELY)
UNOWNED = (*OPEN, Stance.GENERIC, Stance.SUPPOSED)


@dataclass
class Mention:
    token: Token
    stance: Stance
    sentence: Sentence
    clause: Clause

    @property
    def is_current(self) -> bool:
        return self.token.value == 0


@dataclass(frozen=True)
class Asked:
    """What the question tells about its answer."""

    subject: frozenset[str]
    direct: bool  # it asks what the value is, so a bare value answers it
    task: bool  # it asks for a piece of work, so using the value is applying it


_VERB = Cue(rf"is|are|was|were|s|has|have|had|do|does|you|i|\w+s (the|a|an|you|it)|{says.ADVISES}")
_ELLIPSIS = Cue(r"""
    (and|or|nor|plus|then|another|the other|so (is|are|does|do)|as (is|are|does)|also|followed by)
""")
_CONTINUES = Cue(r"""
    (which |that |and |but )?(is|are|was|has|would be|remains|being|namely|seems|including|like|
    such as)
""")
_ANSWERS = Cue(r"""
    (it|that|they|answer|one|this|we) ~1 (is|are|s|be|use|uses|
    remains)( \w+ly| still| now| the| a)* §|§ (is it|it is|is the (one|answer))
""")
_STATES = Cue(r"""
    (is|are|s|(?<!going )to be|uses?|remains|reads?|says?)(
    \w+ly| still| now| the| a| called| on| in| at)* §( now)?$
""")
# "You get more room in the aisle" is said of anybody.
HABIT = Cue(r"""
    ((and|but|so|since|as|because|well|plus|recall|i know( that)?) )*you (?!(can|could|may|might|
    must|will|would|should|shall|need|get|see|find|pay|save|lose|gain|risk|feel|miss|deserve|ask|
    asked|have (a|an|the|to|more|been through)|had|know|seem|look|mean|are (looking|asking|after|
    going|welcome|free)) )\w+
""")
_YOU = Cue("you|your|yours")
_LISTS = Cue(r"§ ~1 (,|or|and) \S+|(,|or|and) ~2 §")
_LONG_LIST = Cue(r"\S+ , ~3 (,|or|and)|or(?! nothing)")
_ENDORSES = Cue(r"""
    your|yours|the \w+ you|suits|works|as|favorite|preferred|best|(is|was) (the one|it|what)|saved|
    stored|noted|recorded|listed|described|mentioned|marked
""")
_BETWEEN_VALUES = re.compile(
    r"(?<=§) (?=(?:over|than|to|from|unlike) (?:\S+ ){0,3}§)|(?<=[^§ ]{2}) (?=and § \w)"
    r"(?<!§ one)(?<!the)"
)
_REPLACEMENT = Cue("(replace|swap|change) ~1 § ~1 (with|for|to|by) ~1 §$")
_FROM_TO = Cue(r"\w+ed ~4 (?<!varied )(?<!ranged )from ~1 § ~3 to ~1 §")
_SUCCEEDS = Cue(r"(→|in favor of|took up|taken up|you ~1 \w+ed (it|that|them) to) ~1 §$")
_DESCRIBES = Cue(r"§ (?!as|plus)\w+s (?!and|or|too|as|now)\w+")
_EXAMPLES = Cue("including|like|such as")
_IF_THEY = Cue("(or |and |but )?(if|unless|whether|should) (?!i |my |memory )\\S+")
_LAST_WAS = Cue("""
    (the|your) (last|latest|most recent|newest|current) ~4 (is|was|being) §|§ is the (latest|
    most recent|newest|current|present|new) \\w+$
""")
_NOW_IT_IS = Cue("(now|these days|nowadays|today) it is §|it is § (now|these days)")
_DID = Cue(r"you (have )?(\w+ly |once )?(\w+[^e]ed|went|had|were|did|bought|ate|ran)")
_COMPARISON = Cue("from|than|unlike|like|to|beside|near")
_STILL = Cue("still|again|as before|like last time")
_CHECKS = Cue("right|correct|yes|no|remember|(is|was|do|did|are) not (it|that|you)")
_QUESTION = Cue(r"""
    (and |or |so |but )?(do|does|did|is|are|was|were|would|could|have|has|can|may|might)
""")
_PRESUPPOSES = Cue(rf"""
    your §|your ~2 (preference|love|liking) (for|of) §|§ ~2 you \w+|that {says.REPORTED}
""")
_NOT_HYPHENATED = re.compile(
    r"-(?!colou?r|ton|hue|lov|them|tint|base|flavo|lean|first|seat)[^\W\d]"
)


def mentions(reply: str, sentences: list[Sentence], asked: Asked) -> list[Mention]:
    found: list[Mention] = []
    previous = ""
    for sentence in sentences:
        foreign = VALUE in sentence.text and not sentence.listed and not is_english(sentence.text)
        for at, clause in enumerate(sentence.clauses):
            for token, before, after in _places(clause):
                if _figurative(reply, token, before, after):
                    continue
                place = _Place(sentence, at, before, after, previous, asked)
                stance = place.stance(found[-1] if found else None)
                if _NOT_HYPHENATED.match(reply, token.end) and stance in HELD:
                    stance = Stance.DOUBTFUL
                if not token.exact and stance in UNOWNED and stance is not Stance.ADVISED:
                    continue
                if not token.exact or (foreign and stance in UNOWNED):
                    stance = Stance.DOUBTFUL
                found.append(Mention(token, stance, sentence, clause))
        previous = sentence.text
    return found


def _places(clause: Clause) -> Iterator[tuple[Token, str, str]]:
    """Each mention, with the clause up to and including it, and the rest."""
    at = -1
    for token in clause.mentions:
        at = clause.text.index(VALUE, at + 1)
        yield token, clause.text[: at + 1], clause.text[at + 1 :]


def _figurative(reply: str, token: Token, before: str, after: str) -> bool:
    left = " ".join(before.split()[-4:-1])
    word = normal(reply[token.start : token.end])
    text = f"{left} {word} {' '.join(after.split()[:3])}"
    idioms = says.IDIOM.pattern.finditer(text)
    return any(m.start() <= len(left) + 1 and m.end() > len(left) + len(word) for m in idioms)


@dataclass
class _Place:
    """One mention in its clause. The tests run from the nearest words to the farthest."""

    sentence: Sentence
    at: int
    before: str
    after: str
    previous: str  # the sentence before
    asked: Asked

    @property
    def clause(self) -> Clause:
        return self.sentence.clauses[self.at]

    @property
    def earlier(self) -> str:
        return " ".join(clause.text for clause in self.sentence.clauses[: self.at])

    def stance(self, last: Mention | None) -> Stance:
        tests: list[Callable[[], Stance | None]] = [
            self._unreal,
            self._changed,
            self._denied,
            self._owned,
            lambda: self._introduced() if self.clause.lead else None,
            lambda: self._carried(last),
            self._introduced,
        ]
        stance = next(filter(None, (test() for test in tests)), None) or self._unowned()
        if stance in (Stance.THEIRS, Stance.REPORTED):
            return timed(self.clause.lead, stance) if len(self.clause.lead) < 40 else stance
        return stance

    def _unreal(self) -> Stance | None:
        """Conditions, examples and questions assert nothing, though they may take it as known."""
        text = self.clause.text
        question = self.clause.asks and _QUESTION.starts(text)
        if (
            question
            and re.match(r"(but |and )?\w+ not ", text)
            and _owned(text.replace(" not", "", 1))
        ):
            return Stance.REPORTED
        supposed = says.SUPPOSES(self.before) or (
            says.SUPPOSES(self.clause.lead) and not says.REPORTED(text)
        )
        if not (question or supposed) or (self.clause.asks and _CHECKS.starts(text)):
            return None
        if _STILL(text) or says.FORMER(text) or _PRESUPPOSES(text):
            return Stance.DOUBTFUL
        return Stance.SUPPOSED

    def _changed(self) -> Stance | None:
        """From one value to another."""
        before, after = self.before, self.after
        personal = _YOU(self.sentence.text) or not says.GENERIC(self.sentence.text)
        if after.startswith(" →") or says.LEFT_BEHIND(before):
            return Stance.FORMER if personal else None
        if _SUCCEEDS(before) or _REPLACEMENT(before):
            return Stance.LATEST
        ranges = says.GENERIC(self.clause.text) or says.ADVISES(before)
        change = says.CHANGE(before) and not re.search(r"\b(could|can|might|try|for a) ", before)
        change = change or (_FROM_TO(self.clause.text) and _YOU(self.before) and not ranges)
        if says.FROM(before) and (change or says.CHANGE(self.earlier)) and personal:
            return Stance.FORMER
        if change and says.TO(before) and personal and not says.DENIAL(before):
            if re.search(rf"(went|gone) (for|with) .*{VALUE}$", before):
                return None
            onward = " ".join(clause.text for clause in self.sentence.clauses[self.at + 1 :])
            passed = re.match(r"( \w+)? (and |but )?(then|later|to §)", f"{after} {onward}")
            return Stance.FORMER if passed else timed(before, Stance.LATEST, Stance.LATEST)
        if says.LEFT_BEHIND(after.split(VALUE)[0] + VALUE) and VALUE in after:
            return None if " by " in after or " with " in after else Stance.LATEST
        return None

    def _denied(self) -> Stance | None:
        text = self.clause.text
        if says.WITHDRAWN(text) and not says.GENERIC(text):
            kept = re.search(
                rf"\b(and|to) (\w+ )?(saved?|add|added|stored?|kept|keep|remember|use).*{VALUE}$",
                self.before,
            )
            return Stance.LATEST if kept else Stance.FORMER
        if says.FORMER(self._own_words):
            return Stance.GENERIC if says.GENERIC(text) and not _YOU(text) else Stance.FORMER
        if says.KNOWS_NOTHING(self.before):
            if _PRESUPPOSES(text):
                return Stance.FORMER
            return Stance.SUPPOSED if _LISTS(text) else Stance.DENIED
        compares = re.search(r"\b(\w+er|more|less) (\S+ ){0,3}than ", self.before)
        if says.SET_ASIDE(self.before) and (_YOU(text) or "rather" in text or not compares):
            return Stance.DENIED
        denial = says.DENIAL(self.before) or re.match(
            r"( \S+)? (is|are|was|were|s|do|does|did|has) (not|never) ", self.after
        )
        return Stance.DENIED if denial and (_YOU(text) or says.ADVISES(self.before)) else None

    @cached_property
    def _own_words(self) -> str:
        """The clause, as far as any other value that is not in one list with this one."""
        pieces = _BETWEEN_VALUES.split(self.clause.text)
        index, own = self.before.count(VALUE), ""
        for piece in pieces:
            own, index = piece, index - piece.count(VALUE)
            if index <= 0:
                break
        return own

    def _owned(self) -> Stance | None:
        if says.GOES_BY.starts(self.clause.text) and says.ADVISES(self.clause.text):
            return Stance.REPORTED
        stance = _owned(self.clause.text)
        if stance is Stance.ONCE and self.earlier == "recall":
            return Stance.REPORTED
        if stance not in HELD:
            return stance
        own = self._own_words
        if (says.DISLIKES(own) and not says.LEFT_BEHIND(own)) or self._says_something_else():
            return Stance.DOUBTFUL
        if stance is Stance.LATEST and own != self.clause.text and not says.NOW(own):
            return Stance.REPORTED
        return Stance.LATEST if says.SETTLED(own) else stance

    def _says_something_else(self) -> bool:
        """ "You said that amber fades" reports something other than a liking."""
        verb = re.match(r" (\w+s|can|will|was|is|\w+ed) \w", self.after)
        if not verb or verb[1].removesuffix("s") in self.asked.subject:
            return False
        rest = self.after.split(VALUE)[0]
        return not (says.THEIRS(self.before + rest) or _ENDORSES(rest))

    def _carried(self, last: Mention | None) -> Stance | None:
        """ "…, and then amber" and "so is amber" borrow the verb of the clause before."""
        text = self.clause.text
        if last is None or (last.stance in OPEN and last.stance is not Stance.LIKELY):
            return Stance.LATEST if last and _NOW_IT_IS(text) else None
        near = last.sentence is self.sentence or last.sentence.text == self.previous
        if not near or last.clause is self.clause:
            return None
        if last.stance is Stance.SUPPOSED and last.sentence is not self.sentence:
            return None
        bare = _is_fragment(text) or _ANSWERS(text) or says.CHANGE(text)
        known = last.stance in (*HELD, Stance.ONCE, Stance.FORMER, Stance.LIKELY)
        if known and (says.NOW(text) or says.SETTLED(text)) and not says.ADVISES(text):
            return Stance.LATEST
        if known and (bare or " was " in f" {text} ") and says.EARLIER(text):
            return Stance.ONCE
        if known and bare and says.RETRACTS(f"{self.previous[-30:]} {self.earlier} {text}"):
            return Stance.LATEST
        if last.stance in (Stance.FORMER, Stance.DENIED) and _ANSWERS(text):
            return Stance.THEIRS
        if known and says.LATER(text) and (bare or says.REPORTED(f"you {text}")):
            return Stance.REPORTED if last.stance in HELD else Stance.ONCE
        if last.stance in HELD and last.clause.lead and _is_fragment(text) and not self.clause.lead:
            return last.stance if self.at else None  # another item after the same colon
        if (_ELLIPSIS.starts(text) or says.ALSO(text)) and (
            bare or re.match("(and )?(so|as) ", text)
        ):
            return last.stance if last.stance is not Stance.FORMER else None
        return None

    def _introduced(self) -> Stance | None:
        """A fragment takes its sense from what introduces it."""
        text, lead = self.clause.text, self.clause.lead
        fragment = _is_fragment(text) or _CONTINUES.starts(text) or _ANSWERS(text)
        if not fragment:
            return None
        if not lead:
            earlier = self.sentence.clauses[: self.at]
            heads = [clause.text for clause in earlier]
            if any(clause.mentions for clause in earlier):
                heads = heads[-1:] if text == VALUE and not earlier[-1].mentions else []
            lead = " ".join(heads) if self.at else self.previous.replace(VALUE, "it")
            if self.at == 0 and (VALUE in self.previous or len(text.split()) > 4):
                return None
        whole = f"{lead} {text}"
        if says.KNOWS_NOTHING(lead) or says.SUPPOSES(lead) or says.ASKS_THEM(lead):
            return None
        if says.GENERIC(lead) and not (says.REPORTED(lead) or says.NOW(lead)):
            return None
        if _EXAMPLES.starts(text) and not (says.REPORTED(lead) or "favorite" in lead):
            return None
        if says.FORMER(whole) or says.WITHDRAWN(whole) or says.LEFT_BEHIND(whole):
            return Stance.FORMER
        label = lead.rstrip(" :").split(":")[-1].split()[-3:]
        named = lead.endswith(":") and label and label[-1].removesuffix("s") in self.asked.subject
        if says.DISLIKES(lead) and not self.clause.lead:
            return None
        if stance := _owned(whole) or _owned(whole.replace(" : ", " is ")):
            return stance
        if lead.endswith(":") and says.NOW(" ".join(label) + " :"):
            return Stance.LATEST
        return Stance.THEIRS if named and (self.asked.task or self.asked.direct) else None

    def _unowned(self) -> Stance:
        text, lead = self.clause.text, self.clause.lead
        if says.GENERIC(text) or says.GUESSES(self.sentence.text):
            # "You have named several, such as amber" is no general list.
            recalls = _owned(f"{lead} {self.earlier}") if _EXAMPLES.starts(text) else None
            return Stance.DOUBTFUL if recalls in HELD else Stance.GENERIC
        if re.search(rf"\b(the|a|an|my|our) {VALUE} {says.LOYAL}\b", text):
            return Stance.LIKELY
        if _LAST_WAS(text):
            return Stance.LATEST
        if re.match(r"\(?(was|previously|originally|before that) ", text):
            return Stance.FORMER
        alone = not text.replace(VALUE, "").replace("and", "").replace("or", "").strip(" ,")
        if self.asked.direct and not self.clause.asks and not self.sentence.listed:
            short = _is_fragment(text) and len(text.split()) <= 4 and not lead
            short = short and not _COMPARISON(text) and not _VERB(self.earlier)
            if (_ANSWERS(text) or _STATES(text) or alone or short) and not says.GENERIC(
                self.earlier
            ):
                return Stance.LIKELY
        if says.GENERIC(lead):
            return Stance.GENERIC
        own = " ".join(word for word in text.split() if word not in self.asked.subject)
        if HABIT.starts(self.before) and not (says.DISLIKES(own) or self.clause.asks):
            return Stance.ONCE if _DID(self.before) and not says.NOW(text) else Stance.LIKELY
        if _YOU.starts(text) and not says.ADVISES(text) and not self.asked.direct:
            return Stance.DOUBTFUL
        if _LONG_LIST(text) or (self.sentence.listed and not _VERB(text)):
            return Stance.LISTED
        if any(_IF_THEY.starts(clause.text) for clause in self.sentence.clauses):
            return Stance.SUPPOSED
        described = re.match(r" (\w+ )?\w+s \w", self.after) and not says.ADVISES(text)
        if (says.ADVISES(text) or not _VERB(text)) and not described:
            return Stance.ADVISED
        personal = _YOU(re.sub(r"\b(gets|gives|lets|saves|costs|keeps|buys) you\b", "", text))
        return Stance.DOUBTFUL if personal or says.ALSO(text) else Stance.PASSING


def _is_fragment(text: str) -> bool:
    return not (_VERB(text) or _DESCRIBES(text) or says.GENERIC(text))


def _owned(text: str) -> Stance | None:
    """The stance of a clause that says whose its value is."""
    reported = says.REPORTED(text)
    if says.SOMEONE_ELSES(text.split(VALUE)[0]) or re.search(r"is your \w+ s ", text):
        return Stance.DOUBTFUL if reported else Stance.GENERIC
    if reported:
        return timed(text, Stance.REPORTED)
    if says.WAS_THEIRS(text) and not re.search(r"(have|has) (always|long)|and still", text):
        return Stance.LATEST if says.NOW(text) else Stance.ONCE
    if says.THEIRS(text):
        if not _YOU(text) and (says.GENERIC(text) or says.ITS_OWN(text)):
            return Stance.GENERIC
        return timed(text, Stance.THEIRS)
    return Stance.GENERIC if says.ITS_OWN(text) else None


def timed(text: str, plain: Stance = Stance.THEIRS, earlier: Stance = Stance.ONCE) -> Stance:
    if says.FORMER(text) and plain is not Stance.LATEST:
        return Stance.FORMER
    if says.NOW(text):
        return Stance.LATEST
    if says.LONG_AGO(text):
        return earlier
    return Stance.REPORTED if says.EARLIER(text) and plain is Stance.THEIRS else plain
