"""The `export` command."""

from pathlib import Path
from typing import Annotated

import typer

from memdrill.cli.options import RunFolder
from memdrill.text.words import printable


def export(
    folder: RunFolder,
    product: Annotated[str | None, typer.Option(metavar="NAME", help="Only this product.")] = None,
    measure: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Pack this failure, not the leaks.")
    ] = None,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the bundles go.")] = Path(),
    screenshots: bool = True,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show what would be packed, and write nothing.")
    ] = False,
) -> None:
    """Pack a failure's evidence and a draft message, in one bundle for each product."""
    from memdrill.api.reports import export_bundles
    from memdrill.record.files import replace_file, writing
    from memdrill.record.journal import slug
    from memdrill.report.notes import losses_of

    record, bundles = export_bundles(folder, product, measure or [], screenshots=screenshots)
    for line in losses_of(*record.histories.values()):
        print(printable(line))
    for name, bundle in bundles.items():
        if bundle is None:
            print(printable(f"{name}: no such failure, so there is nothing to pack."))
            continue
        for file, text in bundle.texts.items():
            print(printable(f"--- {name}: {file}\n{text}"))
        print(printable(f"--- {name}: {', '.join(bundle.screenshots) or 'no screenshots'}"))
        if not dry_run:
            path = out / f"memdrill-{folder.resolve().name}-{slug(record.frozen, name)}.zip"
            with writing(out):
                out.mkdir(parents=True, exist_ok=True)
            replace_file(path, bundle.to_zip(), 0o600)
            print(printable(f"Wrote {path}\n"))
