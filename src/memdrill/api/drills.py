"""Taking a plan's drills through the runner, in turn. Each has a run folder of its own."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from memdrill.api.browser import BrowserFlags, browser_options
from memdrill.api.observing import RunObserver
from memdrill.api.scoring import write_results
from memdrill.products.guide_address import GuideAddress
from memdrill.record import events as ev
from memdrill.record.reading import Record, read_record
from memdrill.results.account_state import harmed
from memdrill.runner import runs
from memdrill.spec.loading import LoadedPlan


class PlanObserver(RunObserver):
    """Keeps each of a plan's records, so that a caller has them after an interruption too."""

    def __init__(self) -> None:
        super().__init__()
        self.records: dict[str, Record] = {}  # by id, in the plan's order
        self.begun = False  # whether there was any work to do

    def keep(self, record: Record) -> None:
        self.records[record.frozen.id] = record

    def began(self, record: Record, warnings: Sequence[str]) -> None:
        self.keep(record)
        self.begun = True
        super().began(record, warnings)

    def wrote(self, event: ev.Event) -> None:
        if isinstance(event, ev.Lost):
            self.tell(f"{event.product}: {event}")

    def give_back(self, product: str, texts: Sequence[str], copy: Path) -> None:
        self.tell(f"{product}: The text of what you lost is in {copy}")

    def write_report(self, record: Record) -> Path:
        return write_results([record]).report


class Drills:
    """Starts, resumes and cleans up runs. Each method returns their records."""

    def __init__(
        self,
        browser: BrowserFlags,
        observer: PlanObserver | None = None,
        practice: Path | None = None,
    ) -> None:
        """`practice` is a throwaway state folder, and keeps the browser on loopback."""
        self.observer = observer or PlanObserver()
        self.options = runs.Options(browser_options(browser), observer=self.observer)
        self._guide = GuideAddress(self.observer.records)
        if practice:
            local = replace(self.options.browser, loopback_only=True, server=None)
            self.options = replace(self.options, browser=local, state=practice)

    def start(self, plans: Sequence[LoadedPlan], out: Path) -> list[Record]:
        """Several drills are all frozen before the first one opens a product."""
        if len(plans) == 1:
            return [runs.start(plans[0], out, self.options)]
        records: list[Record] = []
        for loaded in plans:
            taken = [term for r in records for fact in r.frozen.facts for term in fact.terms]
            records.append(runs.create(loaded, out, self.options, taken))
            self.observer.keep(records[-1])
        for number, loaded in enumerate(plans):
            if options := self._options_after(records[:number], records[number]):
                runs.start(loaded, out, options, records[number])
        return records

    def resume(self, folders: Sequence[Path], plan: Path | None = None) -> list[Record]:
        records = self._open(folders)
        for number, record in enumerate(records):
            if options := self._options_after(records[:number], record):
                records[number] = runs.resume(record.folder, options, plan)
        return records

    def clean_up(self, folders: Sequence[Path], plan: Path | None = None) -> list[Record]:
        return [runs.cleanup(record.folder, self.options, plan) for record in self._open(folders)]

    def _open(self, folders: Sequence[Path]) -> list[Record]:
        """Each run once, the oldest first."""
        by_id = {record.frozen.id: record for record in map(read_record, folders)}
        records = sorted(by_id.values(), key=lambda record: record.frozen.created)
        for record in records:
            self.observer.keep(record)
        return records

    def _options_after(self, earlier: Sequence[Record], record: Record) -> runs.Options | None:
        """Options that leave out each product which an earlier drill holds up. None: all are."""
        histories = [history for each in earlier for history in each.histories.values()]
        skip = harmed(earlier) | {h.product.name for h in histories if not h.finished}
        parked = {history.product.name for history in histories if history.parked_until}
        if parked & record.histories.keys() or skip >= record.histories.keys():
            return None
        return replace(self.options, skip=frozenset(skip), guide=self._guide)
