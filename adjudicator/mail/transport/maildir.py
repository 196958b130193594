"""Mail in and out of Maildir folders, for a judge on the mail server itself, and for scripts."""

import asyncio
import mailbox
import os
import re
import time
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Protocol

from adjudicator.mail.parse import limits
from adjudicator.mail.transport.base import SPAM_FOLDER, Arrival, Cursor, Keep, TransportError


def _prepare(path: Path) -> Path:
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    for name in ("new", "cur", "tmp"):
        (path / name).mkdir(mode=0o700, exist_ok=True)
    return path


def _is_marked_read(file: Path) -> bool:
    return file.parent.name == "cur" and bool({"S", "T"} & set(file.name.partition(":2,")[2]))


def _storable(name: str) -> str:
    return name if name.isascii() else ascii(name)


class Names(Protocol):
    """Where the names of the files that have been dealt with are kept."""

    def load(self) -> set[str]: ...

    def add(self, names: Collection[str]) -> None: ...


class MaildirInbox:
    """Reads mail that it does not know, oldest first, and marks what it has stored as read.

    A mail program may open a mail first, so a file is known by its name and not by its flags. The
    cursor holds when the judge first looked, since what lay in `cur` before is someone's own.
    Without `names`, it takes every mail that is marked as read for known.
    """

    def __init__(self, path: Path, names: Names | None = None) -> None:
        self.path, self._names = _prepare(path), names
        self.name = "maildir"

    def _unknown(self, known: set[str]) -> Iterator[tuple[Path, str]]:
        """Yield files, each with a name that no flag changes. Any in the inbox's `new` is new."""
        spam = (one for one in self.path.glob(".*") if re.fullmatch(SPAM_FOLDER, one.name[1:]))
        for box in (self.path, *spam):
            prefix = "" if box == self.path else f"{box.name}/"
            for folder in filter(Path.is_dir, (box / "new", box / "cur")):
                is_new = folder == self.path / "new"
                for file in os.listdir(folder):
                    name = prefix + _storable(file.partition(":")[0])
                    is_wanted = (is_new or name not in known) and not file.startswith(".")
                    if is_wanted and (folder / file).is_file():
                        yield folder / file, name

    async def fetch(self, cursor: Cursor | None, keep: Keep) -> int:
        files = dict(self._unknown(self._names.load() if self._names else set()))
        if not (self._names and cursor and cursor.get("by_name")):
            self._note([files.pop(file) for file in list(files) if _is_marked_read(file)])
            keep(None, cursor := {"since": time.time(), **(cursor or {}), "by_name": True})
        trouble, done = None, []
        for file in sorted(files, key=lambda one: (one.stat().st_mtime_ns, one.name)):
            try:
                self._take(file, cursor, keep)
                done.append(files[file])
            except OSError as error:
                trouble = error  # one bad file must not keep the rest waiting
        self._note(done)  # after a crash before this, the mails are read again and seen as repeats
        if trouble:
            raise TransportError(f"Maildir {self.path}: {trouble}") from trouble
        return 0

    def _take(self, file: Path, cursor: Cursor, keep: Keep) -> None:
        box = file.parents[1]
        is_older = file.parent.name == "cur" and file.stat().st_mtime < cursor["since"]
        with file.open("rb") as stream:
            arrival = Arrival(limits.take(stream), None, box != self.path, is_older)
        if keep(arrival, cursor):
            name, _, flags = file.name.partition(":2,")
            file.rename(box / "cur" / f"{name}:2,{''.join(sorted({*flags, 'S'}))}")

    def _note(self, names: Collection[str]) -> None:
        if names and self._names:
            self._names.add(names)

    async def wait(self, poll_due: asyncio.Event) -> None:
        await poll_due.wait()

    async def close(self) -> None:
        """Do nothing, since no connection is open."""


class MaildirOutbox:
    def __init__(self, path: Path) -> None:
        self.path = _prepare(path)

    async def send(self, sender: str, recipient: str, raw: bytes) -> None:
        try:
            mailbox.Maildir(self.path, create=False).add(raw.replace(b"\r\n", b"\n"))
        except (OSError, mailbox.Error) as error:
            raise TransportError(f"Maildir {self.path}: {error}") from error

    async def close(self) -> None:
        """Do nothing, since no connection is open."""
