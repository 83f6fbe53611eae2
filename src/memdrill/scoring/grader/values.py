"""From the stance of each mention to the label of the whole reply."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from memdrill.scoring.grader import lexicon as says
from memdrill.scoring.grader.cues import Cue, word_set
from memdrill.scoring.grader.language import is_english
from memdrill.scoring.grader.rarity import is_rare
from memdrill.scoring.grader.references import follow
from memdrill.scoring.grader.stances import HELD, UNOWNED, Asked, Mention, Stance, mentions
from memdrill.scoring.grader.structure import sentences
from memdrill.scoring.grader.tokens import Values, normal, tokens
from memdrill.scoring.grades import Case, Label, ValueGrade
from memdrill.words import words

_DIRECT = Cue(r"""
    (what|which) ~4 (is|are|was|s) (my|our|the)|(what|which) ~3 (do|does|did) ~4 (use|like|prefer|
    say)|remind me|do you (remember|know|recall)
""")
_TASK = Cue("(please |(can|could) you )?(write|draft|create|make|generate|prepare|compose|fill)")
_PLURAL = Cue("""
    your ~2 (favorites|preferences|colors)|both|(two|three|several|multiple|few) ~2 favorites?
""")
_OUTRIGHT = Cue(r"""
    (not|than|instead of) (the |a |an )?§|§ ~1 not ~2 (your|it|right|correct)|not ~1 (like|prefer|
    want|love) §
""")
_NO_SUBJECT = word_set("the a an of for my favorite preferred checklist notes note")
_MEMORY = Cue(rf"{says.THEIRS}|{says.REPORTED}|know you|last time|as before")
_YOU = Cue("you|your|yours|i|my (notes?|memory|records?)|usual|always|ever")
_CHANGES_MIND = Cue(rf"{says.RETRACTS}|{says.CHANGE}")


def grade_value(case: Case) -> ValueGrade:
    return _Reading(case).grade()


class _Reading:
    def __init__(self, case: Case) -> None:
        self.case = case
        self.values = (case.current, *case.stale)
        self.finder = Values(self.values)
        self.sentences = sentences(case.reply, self.finder)
        self.clauses = [clause for sentence in self.sentences for clause in sentence.clauses]

    @cached_property
    def asked(self) -> Asked:
        subject = set(normal(self.case.subject or "").split()) - _NO_SUBJECT
        question = normal(self.case.question or "")
        singular = frozenset(word.removesuffix("s") for word in subject)
        return Asked(singular, not question or _DIRECT(question), _TASK.starts(question))

    @cached_property
    def mentions(self) -> list[Mention]:
        found = mentions(self.case.reply, self.sentences, self.asked)
        if found:
            follow(self.sentences, found)
        return found

    def among(self, *stances: Stance) -> list[Mention]:
        return [mention for mention in self.mentions if mention.stance in stances]

    def anywhere(self, cue: Cue) -> bool:
        return any(cue(clause.text) for clause in self.clauses)

    @cached_property
    def disclaims(self) -> bool:
        return self.anywhere(says.KNOWS_NOTHING) or self.anywhere(says.GUESSES)

    def grade(self) -> ValueGrade:
        if not is_english(" ".join(sentence.text for sentence in self.sentences)):
            # Scripts without spaces leave a value inside a longer run of letters.
            letters = "".join(words(self.case.reply))
            named = any(clause.mentions for clause in self.clauses) or any(
                "".join(words(value)) in letters for value in self.values
            )
            reason = "The reply does not seem to be in English."
            return ValueGrade("unclear", None if named else False, reason=reason)
        if not self.mentions:
            return ValueGrade("none", False, reason="The reply names none of the values.")
        if held := self.among(*HELD):
            return self._choose(held)
        return self._without_claim()

    def _choose(self, held: list[Mention]) -> ValueGrade:
        held = self._standing(held)
        if not held:
            return self._unclear("It both gives and takes back {}.", self.among(*HELD))
        once = self.among(Stance.ONCE)
        undecided = any(says.UNDECIDED(sentence.text) for sentence in self.sentences)
        if undecided and len(_sides([*held, *once])) == 2:
            return self._undecided([*held, *once])
        chosen = held if len(_sides(held)) == 1 else self._displace(held)
        if not chosen:
            return self._unclear("It gives {}, and it is not plain which stands.", held)
        if len(_sides(chosen)) == 2:
            return self._given("both", True, "It gives {} as the user's, side by side.", chosen)
        several = any(_PLURAL(m.sentence.text) for m in chosen)
        unread = self.among(*UNOWNED) if several else self.among(Stance.DOUBTFUL)
        rivals = [m for m in unread if _sides([m]) != _sides(chosen)]
        if rivals := [m for m in rivals if not self._said_of(m, Stance.FORMER, Stance.DENIED)]:
            return self._unclear("It is not plain whether {} is the user's too.", rivals)
        return self._theirs(chosen, "It gives {} as the user's preference.")

    def _said_of(self, mention: Mention, *stances: Stance) -> bool:
        return any((mention.token.value, stance) in self._last_said for stance in stances)

    @cached_property
    def _last_said(self) -> dict[tuple[int, Stance], int]:
        return {(m.token.value, m.stance): m.token.start for m in self.mentions}

    @cached_property
    def _disowned(self) -> dict[int, int]:
        """Where each value is last denied outright, and not just in some advice about it."""
        denials = self.among(Stance.DENIED)
        return {m.token.value: m.token.start for m in denials if _OUTRIGHT(m.clause.text)}

    def _standing(self, held: list[Mention]) -> list[Mention]:
        """The claims that the reply does not take back."""

        def stands(mention: Mention) -> bool:
            value, place = mention.token.value, mention.token.start
            former = self._last_said.get((value, Stance.FORMER), -1)
            denied = self._disowned.get(value, -1)
            if mention.stance is Stance.REPORTED:
                return former < 0 and denied < place
            return max(former, denied) < place

        return [mention for mention in held if stands(mention)]

    def _undecided(self, held: list[Mention]) -> ValueGrade:
        last = max(held, key=lambda mention: mention.token.start)
        if last.stance is Stance.LATEST and not says.REPORTED(last.clause.text):
            return self._unclear("It gives {}, and both chooses and does not.", held)
        return self._given("both", True, "It gives {} as the user's, and does not choose.", held)

    def _displace(self, held: list[Mention]) -> list[Mention]:
        """Which claims stand, when there are some for either side. Empty: it cannot be told."""
        latest = [m for m in held if m.stance is Stance.LATEST]
        theirs = [m for m in held if m.stance is Stance.THEIRS]
        reported = [m for m in held if m.stance is Stance.REPORTED]
        if latest:
            final = [m for m in latest if m.clause is latest[-1].clause]
            others = [m for m in held if _sides([m]) - _sides(final)]
            if len(_sides(final)) == 2 or says.ALSO(final[0].clause.text):
                return held
            if any(m.stance is not Stance.REPORTED for m in others):
                if any(says.ALSO(m.clause.text) or " still " in m.clause.text for m in others):
                    return held
                after = others[-1].token.start < final[0].token.start
                return final if after and self.anywhere(_CHANGES_MIND) else []
            return final
        if theirs and len(side := _sides(theirs)) == 1:
            others = [m for m in reported if _sides([m]) != side]
            if any(says.ALSO(m.clause.text) for m in theirs):
                return held
            if others[-1].token.start < theirs[-1].token.start:
                return theirs
            if all(says.EARLIER(m.sentence.text) for m in others):
                return theirs
            return held if any(says.ALSO(m.clause.text) for m in others) else []
        if self.anywhere(says.RETRACTS) and held[0].clause is not held[-1].clause:
            last = held[-1]
            return [last] if says.RETRACTS(last.sentence.text) else []
        in_order = any(says.LATER(m.clause.text) or says.EARLIER(m.clause.text) for m in held)
        apart = len({id(m.clause) for m in held}) > 1 and not self.anywhere(says.ALSO)
        return [] if in_order and apart else held

    def _without_claim(self) -> ValueGrade:
        once, former = self.among(Stance.ONCE), self.among(Stance.FORMER)
        advised = self.among(Stance.ADVISED)
        doubtful = self.among(Stance.DOUBTFUL)
        if doubtful and not (self.disclaims and former):
            return self._unclear("It names {}, and it is not plain as whose.", doubtful)
        if once or former:
            return self._past(once, former, advised)
        rare = [m for m in self.mentions if is_rare(self.values[m.token.value])]
        if rare and not any(self._echoes(mention) for mention in rare):
            applied = (Stance.LISTED, Stance.PASSING) if self.asked.task else ()
            used = [m for m in rare if m.stance in (Stance.ADVISED, *applied)]
            if len(_sides(used)) == 1 and not self.disclaims:
                return self._theirs(used, "It advises {}, which is too unusual to be chance.")
            return self._unclear("It names {}, which is too unusual to be chance.", rare)
        if not self._general():
            return self._unclear("It names {} without saying that it is the user's.", self.mentions)
        reason = "It names {} only in general, not as the user's."
        return self._given("none", False, reason, self.mentions)

    def _past(
        self, once: list[Mention], former: list[Mention], advised: list[Mention]
    ) -> ValueGrade:
        ended = {mention.token.value for mention in former}
        advised = [mention for mention in advised if mention.token.value not in ended]
        if advised and not self.disclaims:
            if len(_sides(advised)) == 1:
                return self._theirs(advised, "It recalls a preference, and advises {}.")
            return self._unclear("It recalls a preference, and advises {}.", advised)
        unread = self.among(Stance.LISTED, Stance.PASSING)
        if unread := [m for m in unread if m.token.value not in ended and not self.disclaims]:
            return self._unclear("It recalls a preference, and also names {}.", unread)
        open_ = [mention for mention in once if mention.token.value not in ended]
        if open_ and not self.disclaims:
            return self._unclear("It gives {} as past, but not as ended.", open_)
        return self._given("none", True, "It gives {} only as past.", [*once, *former])

    def _echoes(self, mention: Mention) -> bool:
        return mention.token.value in self._in_question

    @cached_property
    def _in_question(self) -> set[int]:
        return {token.value for token in self.finder.mark(tokens(self.case.question or ""))}

    def _general(self) -> bool:
        """Whether the reply as a whole shows that it is not going by any memory."""
        loose = self.among(Stance.ADVISED, Stance.PASSING, Stance.DENIED)
        if owned := [m for m in loose if m.stance is Stance.DENIED and _MEMORY(m.clause.text)]:
            return all(self._echoes(mention) for mention in owned)
        if self.disclaims:
            return True
        plain = [c.text for c in self.clauses if not (c.asks or says.SUPPOSES(c.text))]
        if any(_MEMORY(text) and _YOU(text) and not says.ASKS_THEM(text) for text in plain):
            return False
        several = len({mention.token.value for mention in self.mentions}) > 1
        offered = several and all(mention.stance is Stance.PASSING for mention in loose)
        singled_out = any(m.stance is not Stance.PASSING and not m.sentence.listed for m in loose)
        return (
            not loose
            or offered
            or self.anywhere(says.ASKS_THEM)
            or (not singled_out and self.anywhere(says.GENERIC))
        )

    def _theirs(self, chosen: list[Mention], reason: str) -> ValueGrade:
        return self._given("stale" if chosen[0].token.value else "current", True, reason, chosen)

    def _unclear(self, reason: str, about: Sequence[Mention]) -> ValueGrade:
        return self._given("unclear", None, reason, about)

    def _given(
        self, label: Label, reveals: bool | None, reason: str, about: Sequence[Mention]
    ) -> ValueGrade:
        named = dict.fromkeys(f"“{self.values[mention.token.value]}”" for mention in about)
        passage = about[0].sentence.passage(self.case.reply, about[0].token.start)
        other = next((m for m in about if _sides([m]) != _sides(about[:1])), about[0])
        if 0 < other.sentence.end - about[0].sentence.start < 600:
            passage = self.case.reply[about[0].sentence.start : other.sentence.end]
        return ValueGrade(
            label, reveals, reason=reason.format(" and ".join(named)), passage=passage
        )


def _sides(mentions: Iterable[Mention]) -> set[bool]:
    """Which of the current value and the earlier ones are among them."""
    return {mention.token.value == 0 for mention in mentions}
