"""Writes files so that a reader never sees half of one, and a sync sees only real changes."""

import fcntl
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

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
