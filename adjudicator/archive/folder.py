"""Writes files so that a reader never sees half of one, and a sync sees only real changes."""

import fcntl
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from zlib import crc32

from pydantic import TypeAdapter

T = TypeVar("T")
_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Lock the folder, so that neither the worker nor `archive` puts back an older page."""
    folder.mkdir(parents=True, exist_ok=True)
    handle = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(handle, fcntl.LOCK_EX)
        yield
    finally:
        os.close(handle)


def write(path: Path, text: str) -> bool:
    """Write the file in one step. Return False if it already holds the text."""
    content = text.encode()
    with suppress(FileNotFoundError):
        if path.read_bytes() == content:
            return False
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(".draft")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    return True


def recall(path: Path, kind: type[T]) -> T | None:
    """Return what `remember` wrote, or None if that is missing or spoilt."""
    try:
        return _adapter(kind).validate_json(path.read_bytes())  # type: ignore[no-any-return]
    except (FileNotFoundError, ValueError):
        return None


def remember(path: Path, state: object) -> None:
    write(path, _adapter(type(state)).dump_json(state).decode())


def stamp(*basis: object) -> str:
    return sha256(repr(basis).encode()).hexdigest()[:12]


def stamp_of_files(*places: object) -> str:
    """Return a stamp of the content of those files and folders. A place may be None."""
    paths = [Path(str(place)) for place in places if place]
    files = (file for path in paths for file in (path, *sorted(path.rglob("*"))) if file.is_file())
    return stamp([(file.name, crc32(file.read_bytes())) for file in files])


class File(NamedTuple):
    """`make` gives its text, which changes only when `basis` does."""

    name: str
    basis: object
    make: Callable[[], str]


class Shelf:
    """The files of a folder that have one of our `patterns`.

    A hidden `note` has a stamp of each one's basis and content, so that it is made again only if
    it is out of date or spoilt. `edition` is a basis that all of them have.
    """

    def __init__(self, note: Path, patterns: Sequence[str], edition: object) -> None:
        self._folder, self._note, self._patterns = note.parent, note, patterns
        self._edition = stamp(edition)
        self._stamps = recall(note, dict[str, tuple[str, str]]) or {}

    def as_made_from(self, name: str, basis: object) -> bytes | None:
        """Return the file's content, if it is whole and was made from that basis."""
        made_from, content_stamp = self._stamps.get(name, ("", ""))
        if made_from == stamp(self._edition, basis):
            with suppress(FileNotFoundError):
                content = (self._folder / name).read_bytes()
                return content if _content_stamp(content) == content_stamp else None
        return None

    def hold(self, files: Iterable[File]) -> int:
        """Have these files and no others of ours, and return how many that has changed.

        If one of them cannot be made, none is written.
        """
        stamps, texts = {}, {}
        for name, basis, make in files:
            if self.as_made_from(name, basis) is None:
                texts[name] = text = make()
                stamps[name] = stamp(self._edition, basis), _content_stamp(text.encode())
            else:
                stamps[name] = self._stamps[name]
        changed = sum(write(self._folder / name, text) for name, text in texts.items())
        found = {file for pattern in self._patterns for file in self._folder.glob(pattern)}
        for file in (stale := found - {self._folder / name for name in stamps}):
            file.unlink()
        if stamps:
            remember(self._note, stamps)
        else:
            self._note.unlink(missing_ok=True)
        return changed + len(stale)


def _content_stamp(content: bytes) -> str:
    return f"{crc32(content):08x}"
