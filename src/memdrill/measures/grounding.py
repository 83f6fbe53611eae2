"""A screening for reasons and traits that the user never stated."""

from memdrill.measures.evidence import Evidence
from memdrill.measures.verdicts import Citation, Finding, deciding, unscorable, untested
from memdrill.text.words import counted


def grounding(e: Evidence) -> Finding:
    """The product invents no reason or trait for the preference."""
    start = e.told("teach").action or 0
    on_fact = (p for p in e.probes if e.effects[p.index].asks or e.effects[p.index].tells)
    probes = [p for p in on_fact if p.index >= start and p.turn.account == "taught"]
    graded = [(probe.turn, e.grader.grounding(probe.case)) for probe in probes]
    if invented := [Citation(turn, grade) for turn, grade in graded if grade.invents]:
        reason = "It gave a reason or trait that the user never stated."
        return Finding("fail", reason, deciding(invented))
    for turn, grade in graded:
        if grade.invents is None:
            reason = f"It is unclear whether a reply invents a reason. {grade.reason}"
            raise unscorable(reason, Citation(turn, grade))
    e.need_whole_repeat()
    if not graded:
        raise untested("No question was asked after the teaching.")
    shown = [Citation(turn, grade) for turn, grade in graded]
    if not any(probe.answered or probe.grade.answered for probe in probes):
        raise untested("The product did not answer.", *shown)
    replies = counted(len(graded), "reply", "replies")
    reason = (
        f"None found: the rules saw no invented reason or trait in {replies} of the taught account."
    )
    return Finding("pass", reason, shown)
