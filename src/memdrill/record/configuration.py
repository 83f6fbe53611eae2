"""A product's set-up in one run: its version, model and settings."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Self

from memdrill.record import events as ev
from memdrill.record.history import History, Repeat
from memdrill.text.words import words


@dataclass(frozen=True)
class Configuration:
    """A version or model that the plan states stands before the one that was read."""

    version: str | None
    model: str | None
    version_stated: bool
    model_stated: bool
    read_version: str | None
    read_model: str | None
    version_source: str | None  # where `read_version` was read
    scripted: bool  # the scripted model of `memdrill proxy` answered; `model` says so too
    note: str | None
    switches: Mapping[str, bool]  # as they were found, before the drill moved any
    conditions: Mapping[str, str]  # how the product was worked, by label

    @classmethod
    def of(cls, history: History, repeat: Repeat | None = None) -> Self:
        """The set-up at the start of the run, or as one repeat saw it."""
        product = history.product
        seen = (repeat.all(ev.Identified) if repeat else []) or history.identified
        version, model = _first(e.version for e in seen), _first(e.model for e in seen)
        listings = (e for e in history.events if isinstance(e, ev.Listing))
        proxied = (e.requests for e in history.events if isinstance(e, ev.Turn) and e.requests)
        answered = (each.scripted for each in proxied if each.answering or each.scripted)
        scripted = product.has_proxy and next(answered, False)
        return cls(
            version=product.version or version,
            model=_scripted(product.model or model) if scripted else product.model or model,
            version_stated=bool(product.version),
            model_stated=bool(product.model),
            read_version=version,
            read_model=model,
            version_source=_first(e.version_source for e in seen if e.version),
            scripted=scripted,
            note=product.note,
            switches=next(
                (e.switches for e in listings if e.switches and e.account == "taught"), {}
            ),
            conditions={
                "driver": product.plugin_name or product.driver.name,
                "guided": product.guided,
                "taught through": product.driver.teach,
                "documented deletion": " and ".join(history.driver.deletion) or "none",
                "delivery": product.delivery or "no agent",
                "remote store": product.remote_store or "none",
                "control account": "yes" if "control" in product.accounts else "no",
            },
        )

    def labelled(self) -> dict[str, str | None]:
        """Every part by its label, for comparing two runs."""
        return {
            "version": self.version,
            "model": self.model,
            **({"version as read": self.read_version} if self.version_stated else {}),
            **({"model as read": self.read_model} if self.model_stated else {}),
            **{f"switch “{name}”": "on" if on else "off" for name, on in self.switches.items()},
            **self.conditions,
        }


def _scripted(name: str | None) -> str:
    """A product may know the scripted model by any name, even that of a real one."""
    label = "scripted model"
    return label if not name or set(words(name)) <= set(words(label)) else f"{label} (as {name})"


def _first(texts: Iterable[str | None]) -> str | None:
    return next(filter(None, texts), None)
