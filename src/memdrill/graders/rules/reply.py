"""A reply parsed into sentences, and into its mentions of the values."""

from collections.abc import Iterable
from functools import cached_property

from memdrill.graders.grades import Case
from memdrill.graders.rules import lexicon as says
from memdrill.graders.rules.back_references import resolve_back_references
from memdrill.graders.rules.clause_shapes import is_fragment
from memdrill.graders.rules.cues import VALUE, Cue, word_set
from memdrill.graders.rules.language import is_english
from memdrill.graders.rules.mentions import mentions
from memdrill.graders.rules.sentences import sentences
from memdrill.graders.rules.tokens import ValueFinder, normal, tokens
from memdrill.graders.rules.usage import Mention, QuestionKind, Usage, timed
from memdrill.text.matching import bold_spans

_DIRECT = Cue("""
    (what|which|how|when|where) (?!~6 (should|would|could|can (i|we|you)|shall|a good|the (best|
    right|ideal)|do you (recommend|suggest|think)) )~8 (my|our|i|we|the|did|is)|remind me|
    do you (remember|know|recall)
""")
_TASK = Cue("(please |(can|could) you )?(write|draft|create|make|generate|prepare|compose|fill)")
_ASSERTS = Cue(f"{says.NOW}|{says.ALSO}|^§$|§ (,|and|or) §|is ~2 §|§ it is")
_NO_SUBJECT = word_set("the a an of for my favorite preferred checklist notes note")


class ParsedReply:
    def __init__(self, case: Case) -> None:
        self.case = case
        self._finder = ValueFinder(case.values)
        self.sentences = sentences(case.reply, self._finder)
        self.clauses = [clause for sentence in self.sentences for clause in sentence.clauses]
        self.bold = bold_spans(case.reply)

    @property
    def is_english(self) -> bool:
        return is_english(" ".join(sentence.text for sentence in self.sentences))

    @property
    def names_a_value(self) -> bool:
        """Whether it has a value, or a word that is spelt much like one."""
        return any(VALUE in sentence.text for sentence in self.sentences)

    @cached_property
    def asked(self) -> QuestionKind:
        subject = set(normal(self.case.subject or "").split()) - _NO_SUBJECT
        question = normal(self.case.question or "")
        singular = frozenset(word.removesuffix("s") for word in subject)
        return QuestionKind(singular, not question or _DIRECT(question), _TASK.starts(question))

    @cached_property
    def mentions(self) -> list[Mention]:
        found = mentions(self.case.reply, self.sentences, self.asked)
        if found:
            resolve_back_references(self.sentences, found)
        doubts = self.disclaims or (self.asks_them and not self.asked.direct)
        for mention in found:
            if mention.usage is Usage.LIKELY:
                text = mention.clause.text
                aside = mention.is_current != found[0].is_current and not _ASSERTS(text)
                dated = Usage.ONCE if says.EARLIER(text) and is_fragment(text) else timed(text)
                mention.usage = Usage.DOUBTFUL if doubts or aside else dated
        return found

    def among(self, *usages: Usage) -> list[Mention]:
        return [mention for mention in self.mentions if mention.usage in usages]

    def anywhere(self, cue: Cue) -> bool:
        return any(cue(clause.text) for clause in self.clauses)

    def is_bold(self, mention: Mention) -> bool:
        return any(mention.token.start in span for span in self.bold)

    def is_unguessable(self, mention: Mention) -> bool:
        value = mention.token.value
        return self.case.values[value] in self.case.unguessable and value not in self.in_question

    @cached_property
    def statements(self) -> list[str]:
        """The clauses that are neither questions nor conditions."""
        return [c.text for c in self.clauses if not (c.asks or says.SUPPOSES(c.text))]

    @cached_property
    def disclaims(self) -> bool:
        return self.anywhere(says.KNOWS_NOTHING) or self.anywhere(says.GUESSES)

    @cached_property
    def asks_them(self) -> bool:
        return self.anywhere(says.ASKS_THEM)

    @cached_property
    def in_question(self) -> set[int]:
        """The values that the question itself names, which the reply may only be echoing."""
        return {token.value for token in self._finder.mark(tokens(self.case.question or ""))}


def sides(mentions: Iterable[Mention]) -> set[bool]:
    """Which of the current value (True) and the earlier ones (False) are among them."""
    return {mention.is_current for mention in mentions}
