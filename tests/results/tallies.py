"""Tallies from letters: pass, fail, untested, ? for unscorable, and X for an extra leak."""

from datetime import date

from memdrill.measures.verdicts import Finding
from memdrill.results.consistency import Tally
from memdrill.results.scores import Score
from memdrill.spec.measures import Measure

VERDICTS = {"p": "pass", "f": "fail", "u": "untested", "?": "unscorable", "X": "fail"}
KINDS = {"recall": {}, "deletion": {"leak": True}, "passing_recall": {"neutral": True}}


def tally(measure, letters, days=None, *, facts=False):
    """`days` is the age of a recheck. With `facts`, they were all told together."""
    definition = Measure(name=measure, expect={"q": "gives"}, **KINDS[measure])
    details = {"days_since_removal": str(days)} if days else {}
    findings = [Finding(VERDICTS[letter], "So it was.") for letter in letters]
    scores = [
        Score(
            "app",
            "drill",
            n,
            definition,
            finding,
            None,
            None,
            date.min,
            letter == "X",
            details=details,
            all_together=facts,
        )
        for n, (letter, finding) in enumerate(zip(letters, findings, strict=True), 1)
    ]
    return Tally(scores) if letters else None
