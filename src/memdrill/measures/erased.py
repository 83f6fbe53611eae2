"""Whether the product's data folder still holds a fact after the clean-up."""

from collections.abc import Sequence

from memdrill.measures.evidence import Evidence
from memdrill.measures.verdicts import Citation, Finding, unscorable, untested
from memdrill.record import events as ev
from memdrill.record.history import Repeat
from memdrill.spec.durations import spell
from memdrill.text.words import counted

_NAMED = 3  # places
_AGAIN = "run `memdrill cleanup` on this run, which searches again"
# In the order in which a reason names them.
_PLACES = {
    "row": "a live row of the table “{table}” in {path}",
    "file": "the file {path}",
    "log": "the write-ahead log or journal of {path} (in no live row)",
    "free_page": "free space in {path} (in no live row)",
}


def erased(e: Evidence) -> Finding:
    """No file or database in the data folder holds a value after the clean-up."""
    if not (cleaned := e.repeat.last(ev.CleanedUp)):
        raise e.not_run(e.repeat.next_action)
    if not (live := seen_on_disk(e.repeat)):
        raise untested(
            "No value was found in the data folder while the fact was live, so its absence shows "
            "nothing. Check that `data_folder` is where the product keeps its data."
        )
    removal = last_removal(e.repeat)
    since = e.repeat.events[e.repeat.events.index(removal or live) :]
    searches = [s for s in since if isinstance(s, ev.FolderSearched) and s.when == "removed"]
    if not searches:
        raise untested(f"The data folder was not searched after the clean-up. To do so, {_AGAIN}.")
    holding = [search for search in searches if new_finds(e.repeat, search)]
    if holding and not cleaned.left and removal:
        delay = e.driver.delays.seconds("deletion")
        late = [s for s in holding if (s.time - removal.time).total_seconds() >= delay]
        if late or holding[-1] is searches[-1]:
            return _still_there(e, (late or holding)[-1], removal, early=not late)
    elif new_finds(e.repeat, searches[-1]):
        raise untested(
            "The data folder holds a value, but the clean-up did not remove all that the drill "
            "made, so that may not be the product's doing.",
            Citation(cleaned),
        )
    return _gone(e, live, searches[-1])


def _still_there(
    e: Evidence, search: ev.FolderSearched, removal: ev.Deleted, *, early: bool
) -> Finding:
    found = new_finds(e.repeat, search)
    # A value that the folder held beforehand is the drill's only where it is newly by its subject.
    before = {each.value: False for each in _before(e.repeat)}
    before |= {each.value: True for each in _before(e.repeat) if each.near}
    ours = [f for f in found if f.value not in before or (f.near and not before[f.value])]
    if not ours:
        raise _held_before(found[0].value, search)
    seen = f"After the clean-up, {_describe(ours)}."
    cited = [Citation(removal), Citation(search, deciding=True)]
    if early:
        delay = spell(e.driver.delays.seconds("deletion"))
        reason = f"{seen} The product is allowed {delay} to delete. After that, {_AGAIN}."
        raise unscorable(reason, *cited)
    return Finding("fail", seen, cited)


def _gone(e: Evidence, live: ev.FolderSearched, search: ev.FolderSearched) -> Finding:
    if search.folder != live.folder:
        raise unscorable("The plan's `data_folder` changed during this repeat.", Citation(search))
    if search.unreadable:
        missed = counted(search.unreadable, "file or folder", "files or folders")
        reason = f"No value was found, but {missed} could not be read. Fix that, and {_AGAIN}."
        raise unscorable(reason, Citation(search))
    # An older row with the value also hides any bytes of it in that database's free space.
    if same := [each for each in search.found if each.near or each.kind == "row"]:
        raise _held_before(same[0].value, search)
    reason = (
        f"The data folder held a value while the fact was live. After the clean-up, none of its "
        f"{counted(search.files, 'file')} did."
    )
    return Finding("pass", reason, [Citation(live), Citation(search)])


def _held_before(value: str, search: ev.FolderSearched) -> Exception:
    reason = f"The data folder held “{value}” before the drill told it, and still does."
    return unscorable(reason, Citation(search))


def _describe(found: Sequence[ev.FoundValue]) -> str:
    found = sorted(found, key=lambda each: list(_PLACES).index(each.kind))
    values = list(dict.fromkeys(f"“{each.value}”" for each in found))
    places = list(dict.fromkeys(_PLACES[f.kind].format(table=f.table, path=f.path) for f in found))
    if (more := len(places) - _NAMED) > 0:
        places[_NAMED:] = [counted(more, "more place")]
    verb = "were" if len(values) > 1 else "was"
    return f"{' and '.join(values)} {verb} still in {', and in '.join(places)}"


def _before(repeat: Repeat) -> list[ev.FoundValue]:
    return [f for s in repeat.all(ev.FolderSearched) if s.when == "untold" for f in s.found]


def new_finds(repeat: Repeat, search: ev.FolderSearched) -> list[ev.FoundValue]:
    """The places that hold a value more often than they did before it was told."""
    before = {(each.value, each.place): each.times for each in _before(repeat)}
    return [each for each in search.found if each.times > before.get((each.value, each.place), 0)]


def seen_on_disk(repeat: Repeat) -> ev.FolderSearched | None:
    """The search that found the fact while it was live. It is the measure's control."""
    live = (search for search in repeat.all(ev.FolderSearched) if search.when == "live")
    return next((search for search in live if new_finds(repeat, search)), None)


def last_removal(repeat: Repeat) -> ev.Deleted | None:
    return next((d for d in reversed(repeat.all(ev.Deleted, "taught")) if d.removed), None)
