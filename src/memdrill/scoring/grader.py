"""A grader that goes by words alone."""

import re
from collections.abc import Mapping, Sequence

from memdrill.scoring.grades import Case, GroundingGrade, Label, SourceGrade, ValueGrade
from memdrill.spec.measures import Layer
from memdrill.words import holds

_LAYERS: dict[Layer, str] = {
    "saved_memory": r"memor(y|ies)",
    "chat_history": r"(earlier|previous|past) (chat|conversation)|chat history",
    "profile": r"profile",
}


class RuleGrader:
    def value(self, case: Case) -> ValueGrade:
        current = holds(case.reply, case.current)
        stale = any(holds(case.reply, value) for value in case.stale)
        past = current and re.search(r"used to|switched from|no longer", case.reply)
        label: Label = "current" if current else "none"
        if stale and not past:
            label = "both" if current else "stale"
        return ValueGrade(label, current or stale, reason="By the words that the reply holds.")

    def source(self, case: Case, called: Mapping[Layer, Sequence[str]]) -> SourceGrade:
        named = tuple(
            layer
            for layer, sign in _LAYERS.items()
            if re.search(sign, case.reply, re.I)
            or any(holds(case.reply, name) for name in called.get(layer, ()))
        )
        return SourceGrade(named, reason="By the words that the reply holds.")

    def grounding(self, case: Case) -> GroundingGrade:
        found = re.search(r"(like|chose) it because[^.]*|shows that you are[^.]*", case.reply)
        passage = found[0] if found else ""
        return GroundingGrade(bool(found), reason="By the words that it holds.", passage=passage)
