"""Building the Setup that a product is given, inside a run or outside one."""

import secrets
from pathlib import Path

from memdrill.privacy.redaction import Redactor
from memdrill.products.base import Setup
from memdrill.record.frozen import FrozenProduct, fingerprint, freeze_product
from memdrill.spec.loading import LoadedPlan
from memdrill.spec.plan import Credentials
from memdrill.spec.products import account_key
from memdrill.spec.terms import Who
from memdrill.system.state import saved_sign_in


def account_keys(product: FrozenProduct, credentials: Credentials) -> dict[Who, str]:
    return {
        who: account_key(product.name, who, frozen.url, credentials.accounts[who])
        for who, frozen in product.accounts.items()
    }


def make_setup(
    product: FrozenProduct,
    who: Who,
    credentials: Credentials,
    *,
    run: str,
    plan: Path,
    state: Path,
    redactor: Redactor,
    first_use: bool = True,
) -> Setup:
    driver, keys = product.driver, account_keys(product, credentials)
    if who == "other_space" and product.other_new_chat:
        chat = driver.chat.model_copy(update={"new": product.other_new_chat})
        driver = driver.model_copy(update={"chat": chat})
    return Setup(
        name=product.name,
        url=product.accounts[who].url,
        driver=driver,
        who=who,
        account=credentials.accounts[who],
        disposable=product.disposable,
        redactor=redactor,
        saved_sign_in=saved_sign_in(state, keys["taught" if who == "other_space" else who]),
        credentials=credentials,
        plan_folder=plan.resolve().parent,
        state=state.absolute(),
        run=run,
        store=state.absolute() / "stores" / f"{run}-{fingerprint(run, f'{product.name} {who}')}",
        first_use=first_use,
        delivery=product.delivery,
        remote_store=product.remote_store,
    )


def planned_setup(loaded: LoadedPlan, name: str, who: Who, state: Path) -> Setup:
    """The Setup for a visit to one account of a plan, with no run."""
    product, run = loaded.products[name], f"visit-{secrets.token_hex(4)}"
    return make_setup(
        freeze_product(run, loaded, name),
        who,
        product.planned,
        run=run,
        plan=loaded.document.path,
        state=state,
        redactor=Redactor.of(loaded.plan.products),
    )
