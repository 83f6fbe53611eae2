"""Searching each file of a folder or an export, through any archives that hold it."""

import bz2
import gzip
import io
import lzma
import re
import shutil
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO, cast

from memdrill.errors import InputError
from memdrill.exports.databases import LOG_SUFFIXES, MAGIC, search_database
from memdrill.exports.matching import CHUNK, Find, ValueCounter

MOST_DEPTH = 8
# Deflate turns one repeated byte into a 1,030th of its size. Real exports stay under a 100th.
MOST_RATIO = 700
_ANY_MEMBER = 2**25  # bytes that one file of a zip may unpack to, whatever its ratio
_ANY_ARCHIVE = 2**29  # the same for a whole archive, which may hold silent sound
_IN_MEMORY = 2**22  # bytes; a larger inner zip is copied to a temporary file
_HEAD = 512
_UNPACK = "Unpack it yourself, and search the folder."
_DAMAGED = "it is damaged or incomplete."
_TOO_LARGE = f"it unpacks to over {MOST_RATIO} times its size."

_ZIP = re.compile(rb"PK(\x03\x04|\x05\x06|\x07\x08)")
_TAR = re.compile(rb".{257}ustar[\0 ]", re.S)
_COMPRESSED: dict[re.Pattern[bytes], Callable[[IO[bytes]], io.BufferedIOBase]] = {
    re.compile(rb"\x1f\x8b\x08"): lambda stream: gzip.GzipFile(fileobj=stream, mode="rb"),
    re.compile(rb"BZh\d1AY&SY"): bz2.BZ2File,
    re.compile(rb"\xfd7zXZ\0"): lzma.LZMAFile,
}
_OTHER_ARCHIVE = re.compile(rb"7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd")
# Pictures, sound, video and PDF. Their bytes hide words, and spell short ones by chance.
_NOT_TEXT = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....(WEBP|WAVE|AVI )|\0...ftyp|ID3[\2-\4]|OggS\0"
    rb"|\x1a\x45\xdf\xa3|%PDF-",
    re.S,
)
_DAMAGE = (zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, EOFError, ValueError)


@dataclass(frozen=True)
class SearchedFile:
    path: str  # inside the folder or export
    finds: Sequence[Find] = ()  # in its content, and in its name
    skipped: bool = False
    problem: str | None = None  # why it could not be read. None for a picture or the like


class _Unreadable(Exception):
    """A file is skipped for this reason."""


class _Oversized(Exception):
    """An archive on disk has unpacked to more than it may, so the rest of it is skipped."""


@dataclass
class _Allowance:
    """How many more bytes one file on disk may unpack to."""

    left: int

    def spend(self, size: int) -> None:
        self.left -= size
        if self.left < 0:
            raise _Oversized


@dataclass(frozen=True)
class _Place:
    file: Path  # on disk
    allowance: _Allowance
    names: tuple[str, ...] = ()
    depth: int = 0  # how many archives hold it
    share: float = 0  # of the bytes on disk, for the progress

    @property
    def path(self) -> str:
        return "/".join(self.names) or self.file.name

    def inside(self, name: str | None, share: float = 0) -> "_Place":
        if self.depth == MOST_DEPTH:
            raise _Unreadable(f"archives are nested over {MOST_DEPTH} deep. {_UNPACK}")
        names = (*self.names, name) if name else self.names
        return replace(self, names=names, depth=self.depth + 1, share=share)


class _Watched(io.RawIOBase):
    """A stream that reports the size of each read."""

    def __init__(self, stream: IO[bytes], reached: Callable[[int], None]) -> None:
        self._stream, self._reached = stream, reached

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        data = self._stream.read(len(buffer))
        buffer[: len(data)] = data
        self._reached(len(data))
        return len(data)


class FileSearch:
    """Searches a zip, a tar, a folder or one file. It changes nothing there."""

    def __init__(self, root: Path, counter: ValueCounter, without: Collection[Path] = ()) -> None:
        """`without` are folders to leave out."""
        self._root, self._counter = root, counter
        self._advance: Callable[[float], None] = lambda _: None
        self.sizes = _list_files(root, {folder.resolve() for folder in without})

    def files(self, advance: Callable[[float], None] = lambda _: None) -> Iterator[SearchedFile]:
        """`advance` is given the progress in bytes. Raises InputError if the root is unreadable."""
        self._advance = advance
        for path, size in self.sizes.items():
            if self._is_log(path):
                continue
            allowance = _Allowance(max(_ANY_ARCHIVE, size * MOST_RATIO))
            place = _Place(path, allowance, path.relative_to(self._root).parts, share=size)
            opener = cast(Callable[[], IO[bytes]], partial(path.open, "rb"))
            for file in self._guarded(opener, size, place):
                in_name = Find("file", self._counter.in_text(file.path.rpartition("/")[2]))
                yield replace(file, finds=[*file.finds, in_name])

    def _is_log(self, path: Path) -> bool:
        """Whether the file is the log of a database, and so is searched with that."""
        database = Path(str(path).rpartition("-")[0])
        beside = path.name.endswith(LOG_SUFFIXES) and database in self.sizes
        return beside and head_of(database).startswith(MAGIC)

    def _guarded(
        self, open_file: Callable[[], IO[bytes]], size: int, place: _Place
    ) -> Iterator[SearchedFile]:
        """Search one file. A problem with it ends the search only if it is the export itself."""
        try:
            with open_file() as stream:
                yield from self._search(stream, size, place)
            return
        except _Oversized:
            if place.depth:
                raise
            problem = _TOO_LARGE
        except _Unreadable as error:
            problem = str(error)
        except NotImplementedError:
            problem = f"memdrill cannot read its compression. {_UNPACK}"
        except _DAMAGE:  # a library's own message may quote the export
            problem = _DAMAGED
        except OSError as error:
            if isinstance(error, FileNotFoundError) and place.names:
                return  # a running product has deleted it
            problem = f"{error.strerror}." if error.errno and error.filename else _DAMAGED
        if not place.names:
            again = " Download the export again." if problem in (_DAMAGED, _TOO_LARGE) else ""
            raise InputError(f"{self._root}: {problem}{again}")
        yield SearchedFile(place.path, skipped=True, problem=problem)

    def _search(self, stream: IO[bytes], size: int, place: _Place) -> Iterator[SearchedFile]:
        """`size` is 0 for a stream that can only be read forwards."""
        head = cast(io.BufferedReader, stream).peek(_HEAD)[:_HEAD]
        if _ZIP.match(head) or _named_zip(place):
            yield from self._unzip(stream, place)
            return
        watched = _buffered(stream, lambda read: self._advance(place.share * read / (size or 1)))
        opener = next((o for magic, o in _COMPRESSED.items() if magic.match(head)), None)
        if opener:
            inflated = _buffered(cast(IO[bytes], opener(watched)), place.allowance.spend)
            yield from self._search(inflated, 0, place.inside(None))
        elif _TAR.match(head):
            yield from self._untar(watched, place)
        elif _OTHER_ARCHIVE.match(head):
            raise _Unreadable(f"memdrill reads only zip and tar archives. {_UNPACK}")
        elif _NOT_TEXT.match(head):
            self._advance(place.share)
            yield SearchedFile(place.path, skipped=True)
        elif head.startswith(MAGIC):
            source = watched if place.depth else place.file.resolve()
            yield SearchedFile(place.path, search_database(source, self._counter))
        else:
            chunks = iter(partial(watched.read, CHUNK), b"")
            hits = self._counter.in_stream(chunks, binary=b"\0" in head)
            yield SearchedFile(place.path, [Find("file", hits)])

    def _unzip(self, stream: IO[bytes], place: _Place) -> Iterator[SearchedFile]:
        # A zip is read from its end, and a step back in a packed stream unpacks it all again.
        with tempfile.SpooledTemporaryFile(_IN_MEMORY) as copy:
            if place.depth:
                shutil.copyfileobj(stream, copy)
            with zipfile.ZipFile(copy if place.depth else stream) as archive:
                members = [each for each in archive.infolist() if not each.filename.endswith("/")]
                packed = sum(member.compress_size for member in members) or 1
                for member in sorted(members, key=lambda member: member.header_offset):
                    share = place.share * member.compress_size / packed
                    inner = place.inside(member.filename, share)
                    opener = partial(_open_member, archive, member, place.allowance)
                    yield from self._guarded(opener, member.file_size, inner)

    def _untar(self, stream: IO[bytes], place: _Place) -> Iterator[SearchedFile]:
        with tarfile.open(fileobj=stream, mode="r|") as archive:
            for member in archive:
                if member.isfile():
                    place.allowance.spend(member.size if member.issparse() else 0)
                    opener = cast(Callable[[], IO[bytes]], partial(archive.extractfile, member))
                    yield from self._guarded(opener, 0, place.inside(member.name))
        while stream.read(CHUNK):  # a compressed tar has its checksum at the very end
            pass


def head_of(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            return stream.read(_HEAD)
    except OSError:
        return b""


def _list_files(root: Path, without: Collection[Path]) -> dict[Path, int]:
    """Each file with its size. What cannot be listed is included, so that it is reported."""
    sizes, waiting = {}, [(root, root.resolve())]
    while waiting:
        path, real = waiting.pop()
        try:
            if path.is_file():
                sizes[path] = path.stat().st_size
            elif path.is_dir() and real not in without and (path == root or not path.is_symlink()):
                inside = sorted(path.iterdir(), reverse=True)
                waiting += [(each, real / each.name) for each in inside]
        except OSError:
            sizes[path] = 0
    return sizes


def _named_zip(place: _Place) -> bool:
    name = place.path.rpartition("/")[2].lower()
    return name.endswith(".zip") and not name.startswith("._")  # macOS puts one beside each file


def _open_member(zip: zipfile.ZipFile, member: zipfile.ZipInfo, left: _Allowance) -> IO[bytes]:
    if member.flag_bits & 1:
        raise _Unreadable(f"it is encrypted. {_UNPACK}")
    if member.file_size > max(_ANY_MEMBER, member.compress_size * MOST_RATIO):
        raise _Unreadable(_TOO_LARGE)
    left.spend(member.file_size)
    return zip.open(member)


def _buffered(stream: IO[bytes], reached: Callable[[int], None]) -> IO[bytes]:
    return io.BufferedReader(_Watched(stream, reached))
