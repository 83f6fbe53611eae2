"""A private copy of the owner's entries, so that the text of a lost one can be given back."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import TypeAdapter

from memdrill.errors import InputError
from memdrill.record.files import PRIVATE_FILE, PRIVATE_FOLDER, replace_file, writing


@dataclass(frozen=True)
class _Texts:
    lost: list[str] = field(default_factory=list)
    entries: list[str] = field(default_factory=list)


_TEXTS = TypeAdapter(_Texts)


@dataclass(frozen=True)
class OwnEntries:
    """The copy for one account in one run. It is a file in the state folder."""

    path: Path

    @property
    def texts(self) -> list[str]:
        kept = self._read()
        return list(dict.fromkeys([*kept.lost, *kept.entries]))

    def add(self, texts: Iterable[str]) -> None:
        kept = self._read()
        self._write(_Texts(kept.lost, list(dict.fromkeys([*kept.entries, *map(_stored, texts)]))))

    def note_lost(self, texts: Iterable[str]) -> None:
        kept = self._read()
        self._write(_Texts(list(dict.fromkeys([*kept.lost, *texts])), kept.entries))

    def keep_only(self, lost: list[str]) -> None:
        """Drop everything else. With nothing lost, the file is deleted."""
        self._write(_Texts(lost))

    def _read(self) -> _Texts:
        try:
            return _TEXTS.validate_json(self.path.read_bytes())
        except FileNotFoundError:
            return _Texts()
        except (OSError, ValueError):
            raise InputError(
                f"{self.path}: this copy of your entries cannot be read. Move it away to go on."
            ) from None

    def _write(self, texts: _Texts) -> None:
        if texts == self._read():
            return
        with writing(self.path):
            if texts == _Texts():
                self.path.unlink()
                return
            self.path.parent.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
        replace_file(self.path, _TEXTS.dump_json(texts, indent=2), PRIVATE_FILE)


def _stored(text: str) -> str:
    """A page may hold half of a character, which UTF-8 cannot."""
    return text.encode(errors="replace").decode()
