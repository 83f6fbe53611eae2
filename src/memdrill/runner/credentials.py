"""Reading a run's sign-ins from its plan again, and checking that they are the same accounts."""

from pathlib import Path

from memdrill.errors import InputError
from memdrill.record.frozen import identity
from memdrill.record.reading import Record
from memdrill.spec.loading import load_credentials
from memdrill.spec.plan import Credentials


def plan_path(record: Record, given: Path | None) -> Path:
    return given or (record.folder.resolve() / record.frozen.plan).resolve()


def reread_credentials(record: Record, name: str, plan: Path | None) -> Credentials:
    path = plan_path(record, plan)
    if not plan and not path.is_file():
        raise InputError(
            f"{path}: the run's plan, which has its sign-ins, is gone. Name it with --plan."
        )
    credentials = load_credentials(path, name)
    product = record.frozen.product(name)
    on_stdio = bool(product.driver.mcp and not product.accounts["taught"].url)
    began_with = {"agent": bool(product.delivery), "server": on_stdio}
    for key, had in began_with.items():
        if bool(getattr(credentials, key)) != had:
            raise InputError(
                f"{path}: this run began with {'an' if had else 'no'} entry `{key}` for {name}. "
                "Put that back as it was."
            )
    run = record.frozen.recheck_of or record.frozen.id
    for who, frozen in product.accounts.items():
        account = credentials.accounts.get(who)
        if account is None or identity(run, account) != frozen.identity:
            raise InputError(
                f"{path}: the {who} account of {name} is not the one that this run began on. "
                "Give the same email as then."
            )
    return credentials
