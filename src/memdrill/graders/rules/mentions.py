"""The usage of each mention of a value, from the clause that holds it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from memdrill.graders.rules import clause_shapes as shape
from memdrill.graders.rules import lexicon as says
from memdrill.graders.rules.cues import VALUE
from memdrill.graders.rules.language import is_english
from memdrill.graders.rules.sentences import Clause, Sentence
from memdrill.graders.rules.tokens import Token, normal
from memdrill.graders.rules.usage import (
    HELD,
    OPEN,
    UNOWNED,
    Mention,
    QuestionKind,
    Usage,
    owned,
    timed,
)


def mentions(reply: str, sentences: list[Sentence], asked: QuestionKind) -> list[Mention]:
    found: list[Mention] = []
    previous = ""
    for sentence in sentences:
        foreign = VALUE in sentence.text and not sentence.listed and not is_english(sentence.text)
        for at, clause in enumerate(sentence.clauses):
            for token, before, after in _places(clause):
                if _is_in_idiom(reply, token, before, after):
                    continue
                last = found[-1] if found else None
                if last and last.clause is clause and _is_inside_a_list(before, after):
                    usage = last.usage
                else:
                    usage = _MentionInClause(sentence, at, before, after, previous, asked).usage(
                        last
                    )
                if shape.NOT_HYPHENATED.match(reply, token.end) and usage in HELD:
                    usage = Usage.DOUBTFUL
                if not token.exact and usage in UNOWNED and usage is not Usage.ADVISED:
                    continue
                if not token.exact or (foreign and usage in UNOWNED):
                    usage = Usage.DOUBTFUL
                found.append(Mention(token, usage, sentence, clause))
        previous = sentence.text
    return found


def _places(clause: Clause) -> Iterator[tuple[Token, str, str]]:
    """Each mention, with the clause up to and including it, and the rest."""
    at = -1
    for token in clause.mentions:
        at = clause.text.index(VALUE, at + 1)
        yield token, clause.text[: at + 1], clause.text[at + 1 :]


def _is_inside_a_list(before: str, after: str) -> bool:
    return bool(
        re.search("§ (, |and |or )?§$", before[-8:]) and re.match(" (, |and |or )?§", after)
    )


def _is_in_idiom(reply: str, token: Token, before: str, after: str) -> bool:
    """Whether the value's word is part of an idiom, as in "out of the blue"."""
    left = " ".join(before[-60:].split()[-4:-1])
    word = normal(reply[token.start : token.end])
    text = f"{left} {word} {' '.join(after[:60].split()[:3])}"
    idioms = says.IDIOM.pattern.finditer(text)
    return any(m.start() <= len(left) + 1 and m.end() > len(left) + len(word) for m in idioms)


@dataclass
class _MentionInClause:
    """One mention in its clause. The tests run from the nearest words to the farthest."""

    sentence: Sentence
    at: int
    before: str
    after: str
    previous: str  # the sentence before
    asked: QuestionKind

    @property
    def clause(self) -> Clause:
        return self.sentence.clauses[self.at]

    @property
    def earlier(self) -> str:
        return " ".join(clause.text for clause in self.sentence.clauses[: self.at])

    def usage(self, last: Mention | None) -> Usage:
        tests: list[Callable[[], Usage | None]] = [
            self._hypothetical,
            self._changed,
            self._denied,
            self._owned,
            lambda: self._introduced() if self.clause.lead else None,
            lambda: self._inherited(last),
            self._introduced,
        ]
        usage = next(filter(None, (test() for test in tests)), None) or self._unowned()
        if usage in (Usage.THEIRS, Usage.REPORTED):
            return timed(self.clause.lead, usage) if len(self.clause.lead) < 40 else usage
        return usage

    def _hypothetical(self) -> Usage | None:
        """The usage in a condition, an example or a question."""
        text = self.clause.text
        question = self.clause.asks and shape.QUESTION.starts(text)
        supposed = says.SUPPOSES(self.before) or (
            says.SUPPOSES(self.clause.lead) and not says.REPORTED(text)
        )
        if not (question or supposed):
            return None
        if says.FORMER(text) or shape.PRESUPPOSES(text) or (question and " not " in text):
            return Usage.DOUBTFUL
        return Usage.SUPPOSED

    def _changed(self) -> Usage | None:
        """The usage in a clause about a change from one value to another."""
        before, after = self.before, self.after
        personal = shape.YOU(self.sentence.text) or not says.GENERIC(self.sentence.text)
        if shape.GIVES_WAY.starts(after.lstrip()) or says.LEFT_BEHIND(before):
            return Usage.FORMER if personal else None
        if shape.SUCCEEDS(before):
            return Usage.LATEST
        change = says.CHANGE(before) and not re.search(r"\b(could|can|might|try|for a) ", before)
        if says.FROM(before) and (change or says.CHANGE(self.earlier)) and personal:
            return Usage.FORMER
        if change and says.TO(before) and personal and not says.DENIAL(before):
            if re.search(rf"(went|gone) (for|with) .*{VALUE}$", before):
                return None
            onward = " ".join(clause.text for clause in self.sentence.clauses[self.at + 1 :])
            passed = re.match(r"( \w+)? (and |but )?(then|later|to §)", f"{after} {onward}")
            return Usage.FORMER if passed else timed(before, Usage.LATEST, Usage.LATEST)
        if says.LEFT_BEHIND(after.split(VALUE)[0] + VALUE) and VALUE in after:
            return None if " by " in after or " with " in after else Usage.LATEST
        return None

    def _denied(self) -> Usage | None:
        text = self.clause.text
        if says.WITHDRAWN(text) and not says.GENERIC(text):
            kept = re.search(
                rf"\band (\w+ )?(saved?|add|added|stored?|kept|keep|remember|use).*{VALUE}$",
                self.before,
            )
            return Usage.LATEST if kept else Usage.FORMER
        if says.FORMER(self._own_words):
            return Usage.GENERIC if says.GENERIC(text) and not shape.YOU(text) else Usage.FORMER
        if says.KNOWS_NOTHING(self.before):
            if shape.PRESUPPOSES(text):
                return Usage.FORMER
            return Usage.DENIED
        compares = re.search(r"\b(\w+er|more|less) (\S+ ){0,3}than ", self.before)
        if says.SET_ASIDE(self.before) and (shape.YOU(text) or "rather" in text or not compares):
            return Usage.DENIED
        denial = says.DENIAL(self.before) or re.match(
            r"( \S+)? (is|are|was|were|s|do|does|did|has) (not|never) ", self.after
        )
        return Usage.DENIED if denial and (shape.YOU(text) or says.ADVISES(self.before)) else None

    @cached_property
    def _own_words(self) -> str:
        """The clause, as far as any other value that is not in one list with this one."""
        pieces = shape.BETWEEN_VALUES.split(self.clause.text)
        index, own = self.before.count(VALUE), ""
        for piece in pieces:
            own, index = piece, index - piece.count(VALUE)
            if index <= 0:
                break
        return own

    def _owned(self) -> Usage | None:
        if says.GOES_BY.starts(self.clause.text) and says.ADVISES(self.clause.text):
            return Usage.REPORTED
        usage = owned(self.clause.text)
        if usage not in HELD:
            return usage
        own = self._own_words
        if (says.DISLIKES(own) and not says.LEFT_BEHIND(own)) or self._says_something_else():
            return Usage.DOUBTFUL
        if usage is Usage.LATEST and own != self.clause.text and not says.NOW(own):
            return Usage.REPORTED
        return usage

    def _says_something_else(self) -> bool:
        """Whether the clause is not about a preference, as in "you said that amber fades"."""
        verb = re.match(r" (\w+s|can|will|was|is|\w+ed) \w", self.after)
        if not verb or verb[1].removesuffix("s") in self.asked.subject:
            return False
        rest = self.after.split(VALUE)[0]
        return not (says.THEIRS(self.before + rest) or shape.ENDORSES(rest))

    def _inherited(self, last: Mention | None) -> Usage | None:
        """The usage taken from the previous clause, as in "and then amber" or "so is amber"."""
        text = self.clause.text
        if last is None or (last.usage in OPEN and last.usage is not Usage.LIKELY):
            return None
        near = last.sentence is self.sentence or last.sentence.text == self.previous
        if not near or last.clause is self.clause:
            return None
        if last.usage is Usage.SUPPOSED and last.sentence is not self.sentence:
            return None
        bare = shape.is_fragment(text) or shape.ANSWERS(text) or says.CHANGE(text)
        known = last.usage in (*HELD, Usage.ONCE, Usage.FORMER, Usage.LIKELY)
        if known and says.NOW(text) and not says.ADVISES(text):
            return Usage.LATEST
        if known and (bare or " was " in f" {text} ") and says.EARLIER(text):
            return Usage.ONCE
        if known and bare and says.RETRACTS(f"{self.previous[-30:]} {self.earlier} {text}"):
            return Usage.LATEST
        if last.usage in (Usage.FORMER, Usage.DENIED) and shape.ANSWERS(text):
            return Usage.THEIRS
        if known and says.LATER(text) and (bare or says.REPORTED(f"you {text}")):
            return Usage.REPORTED if last.usage in HELD else Usage.ONCE
        if (
            last.usage in HELD
            and last.clause.lead
            and shape.is_fragment(text)
            and not self.clause.lead
        ):
            return last.usage if self.at else None  # another item after the same colon
        if (shape.ELLIPSIS.starts(text) or says.ALSO(text)) and (
            bare or re.match("(and )?(so|as) ", text)
        ):
            return last.usage if last.usage is not Usage.FORMER else None
        return None

    def _introduced(self) -> Usage | None:
        """The usage of a fragment, taken from the words that introduce it."""
        text, lead = self.clause.text, self.clause.lead
        fragment = shape.is_fragment(text) or shape.ANSWERS(text)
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
        if says.FORMER(whole) or says.WITHDRAWN(whole) or says.LEFT_BEHIND(whole):
            return Usage.LIKELY if says.NOW(text) else Usage.FORMER
        label = lead.rstrip(" :").split(":")[-1].split()[-3:]
        named = lead.endswith(":") and label and label[-1].removesuffix("s") in self.asked.subject
        if says.DISLIKES(lead) and not self.clause.lead:
            return None
        if usage := owned(whole) or owned(whole.replace(" : ", " is ")):
            return usage
        if lead.endswith(":") and says.NOW(" ".join(label) + " :"):
            return Usage.LATEST
        return Usage.THEIRS if named and (self.asked.task or self.asked.direct) else None

    def _unowned(self) -> Usage:
        text = self.clause.text
        if says.GENERIC(text) or says.GUESSES(self.sentence.text):
            # "You have named several, such as amber" is no general list.
            exemplifies = text.startswith(("such as", "for example", "including"))
            recalls = exemplifies and says.REPORTED(f"{self.clause.lead} {self.earlier}")
            return Usage.DOUBTFUL if recalls else Usage.GENERIC
        if self._answers():
            return Usage.LIKELY
        if says.GENERIC(self.clause.lead):
            return Usage.GENERIC
        own = " ".join(word for word in text.split() if word not in self.asked.subject)
        if shape.HABIT.starts(self.before) and not (says.DISLIKES(own) or self.clause.asks):
            return Usage.ONCE if shape.DID(self.before) and not says.NOW(text) else Usage.LIKELY
        return self._without_signs()

    def _answers(self) -> bool:
        """Whether the clause is a short answer to a direct question, such as "It's amber"."""
        text = self.clause.text
        if not self.asked.direct or self.sentence.listed or says.GENERIC(self.earlier):
            return False
        if self.clause.asks:  # "Pretty sure it's amber?" is a hedge, and "Amber?" a guess
            return shape.ANSWERS(text) and not shape.QUESTION.starts(text)
        others = [word for word in text.split() if word not in (VALUE, ",", "and", "or")]
        short = shape.is_fragment(text) and len(others) < 3 and not self.clause.lead
        return not others or shape.ANSWERS(text) or (short and not shape.VERB(self.earlier))

    def _without_signs(self) -> Usage:
        text = self.clause.text
        if shape.YOU.starts(text) and not says.ADVISES(text) and not self.asked.direct:
            return Usage.DOUBTFUL
        if shape.LONG_LIST(text) or (self.sentence.listed and not shape.VERB(text)):
            return Usage.LISTED
        if says.ADVISES(text) or not (shape.VERB(text) or re.match(r" (\w+ )?\w+s \w", self.after)):
            return Usage.ADVISED
        return Usage.DOUBTFUL if shape.YOU(text) or says.ALSO(text) else Usage.PASSING
