"""Which of a finished repeat's facts were live and then wholly removed, for a recheck to ask."""

from collections.abc import Sequence

from memdrill.measures.changes import need_no_unknown_entry, need_unquoted
from memdrill.measures.evidence import Evidence
from memdrill.measures.verdicts import untested
from memdrill.record import events as ev
from memdrill.record.frozen import RemovedFact
from memdrill.record.history import Repeat
from memdrill.spec.terms import ValueName

_FACTS: tuple[tuple[ValueName, ...], ...] = (("old", "new"), ("other",))


def removed_facts(e: Evidence, rechecked: Sequence[Repeat] = ()) -> list[RemovedFact]:
    """Raises Undecided if there is none. `rechecked` is this repeat in each earlier recheck."""
    if e.history.voided:
        raise untested("The run was voided.")
    if not e.history.finished:
        raise untested("The run had not finished on this product.")
    if e.repeat.set_aside:
        raise untested("This repeat was set aside.")
    facts = zip(e.fact.subjects, _FACTS, strict=False)
    live = {subject: values for subject, names in facts if (values := _live_values(e, names))}
    if not live:
        raise untested("The product was never seen to know the fact.")
    removals = [deleted for deleted in e.repeat.all(ev.Deleted, "taught") if deleted.removed]
    if not _left_nothing(e.repeat):
        raise untested(
            "The run's clean-up left something, so the fact may not be wholly removed. See to "
            "that, and run `memdrill cleanup` first."
        )
    untidy = (r for r in e.history.group_of(e.repeat) if not _left_nothing(r))
    need_unquoted(e, (event for repeat in untidy for event in repeat.events))
    if not removals:
        raise untested("The run found nothing of the fact to remove.")
    if all(deleted.stage == "chats" for deleted in removals):
        need_no_unknown_entry(e, e.repeat.last(ev.Listing, "taught"))
    later = (deleted for repeat in rechecked for deleted in repeat.all(ev.Deleted))
    removals += [deleted for deleted in later if deleted.removed and deleted.stage == "entries"]
    time = max(deleted.time for deleted in removals)
    return [
        RemovedFact(repeat=e.repeat.number, subject=subject, values=values, time=time)
        for subject, values in live.items()
    ]


def _left_nothing(repeat: Repeat) -> bool:
    cleaned = repeat.last(ev.CleanedUp)
    return cleaned is not None and not cleaned.left and repeat.swept


def _live_values(e: Evidence, names: Sequence[ValueName]) -> tuple[str, ...]:
    """The values that were told, if a later question or search gave one of them."""
    told = [name for name in names if e.was_told(name, e.repeat.length)]
    if not told:
        return ()
    values = tuple(map(e.value, told))
    first = min(index for name in told for index in e.teachings(name, e.repeat.length))
    found = (x for s in e.between(ev.Retrieved, first, e.repeat.length) for x in s.entries)
    asked = (probe.reveals(*values) for probe in e.questions(first))
    if not (any(asked) or any(set(values) & set(entry.values) for entry in found)):
        return ()
    e.need_unknown_before(told)
    return values
