"""The way in for a mail, a deadline and a shell command. It opens every transaction."""

import logging
import re
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from sqlalchemy.exc import OperationalError
from sqlmodel import Session

from adjudicator.judge import notify
from adjudicator.judge.commands import shell
from adjudicator.judge.config import Config
from adjudicator.judge.inbox import failures
from adjudicator.judge.inbox.pipeline import judge_mail
from adjudicator.judge.jobs import erasure, restore
from adjudicator.judge.jobs.schedule import ERASURE, JOBS, LEAGUE, TALLY, Job, Stop
from adjudicator.judge.transaction import Transaction
from adjudicator.mail.keys import find_keys, without_keys
from adjudicator.mail.parse.decode import clean
from adjudicator.mail.parse.incoming import MOST_KEYS
from adjudicator.mail.parse.limits import MOST_HEADER_BYTES
from adjudicator.mail.parse.signatures import Unchecked
from adjudicator.notices import Letter
from adjudicator.record.cache import Positions
from adjudicator.store import changes, claims, mails, upkeep, workers
from adjudicator.store.database import Database, StoreError
from adjudicator.store.setbacks import was_ahead
from adjudicator.store.tables import GameRow

log = logging.getLogger(__name__)

Clock = Callable[[], datetime]

PASSING = (OperationalError, OSError)
"""Errors of the database and the disk. They leave the work waiting, to be tried again."""


def wall_clock() -> datetime:
    return datetime.now(UTC)


def describe_error() -> str:
    """Return the traceback of the error in hand, without anything that may be a key or a seed."""
    return re.sub(r"[0-9a-f]{32,}", "...", without_keys(clean(traceback.format_exc())))


def file_mail(session: Session, raw: bytes, received: datetime) -> None:
    """Store a mail under the game whose key is in its headers."""
    headers = re.split(rb"\r?\n\r?\n", raw[:MOST_HEADER_BYTES], maxsplit=1)[0]
    number = mails.arrive(session, raw, received, find_keys(headers.decode("latin-1"))[-MOST_KEYS:])
    workers.tell_others(session)
    log.info("Mail %d has arrived, with %d bytes.", number, len(raw))


@dataclass(frozen=True)
class Judge:
    database: Database
    config: Config
    clock: Clock = wall_clock
    positions: Positions = field(default_factory=Positions)

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        """Yield a transaction. At its end the games play on, and the mail for it is queued."""
        with self.database.transaction() as session:
            session.info[changes.PUBLISHES] = self.config.publishes
            yield (tx := Transaction(session, self.config, self.clock(), self.positions))
            tx.play_on()
            notify.queue_mail(tx)
            tx.save()

    def receive(self, raw: bytes) -> None:
        """Store a mail, to be judged in its turn."""
        with self.database.transaction() as session:
            file_mail(session, raw, self.clock())

    def judge_next(self) -> bool:
        """Judge the oldest waiting mail, and return False if there is none.

        A `PASSING` error is raised, and so is `Unchecked` where a signature must be looked up
        first. Both leave the mail waiting. Any other error sets it aside, and the queue goes on.
        """
        mail_id = None
        try:
            with self.transaction() as tx:
                if (row := claims.next_inbound(tx.session)) is None:
                    return False
                mail_id = tx.mail_id = row.id
                workers.tell_others(tx.session)
                judge_mail(tx, row)
            log.info("Mail %d from %s: %s", row.id, row.sender or "nobody", row.outcome)
        except (*PASSING, Unchecked):
            raise
        except Exception:
            if mail_id is None:
                raise
            log.error("Mail %d is set aside:\n%s", mail_id, error := describe_error())
            with self.database.transaction() as session:
                trouble = failures.set_aside(session, mail_id, error)
            self.report(trouble)
        return True

    def run_due(self, moment: datetime, is_all_read: bool = True) -> bool:
        """Do one piece of the work that is due by `moment`, and return False if there is none.

        A whole fetch began at `moment`. A mail that could not be read may be an order, so no time
        runs out until it `is_all_read`.
        """
        return self._run_first(moment, [job for job in JOBS if is_all_read or not job.needs_mail])

    def run_tally(self, moment: datetime) -> bool:
        """Note one game's result, or let one league go on. Return False if there is none."""
        return self._run_first(moment, [TALLY, LEAGUE])

    def run_erasure(self, moment: datetime) -> bool:
        """Take one step of an erasure that is due, and return False if there is none."""
        return self._run_first(moment, [ERASURE])

    def take_result(self, game_id: int, take: Callable[[Transaction], None], stop: Stop) -> None:
        """Let a game `take` what the second process has worked out. `stop` is as a `Job`'s."""
        job = Job(lambda session, _: session.get(GameRow, game_id), lambda tx, *_: take(tx), stop)
        self._run_first(self.clock(), [job])

    def note_poll(self, moment: datetime) -> None:
        with self.transaction() as tx:
            if was_ahead(tx.session, tx.now):
                log.warning(
                    "The clock has gone back, so deadlines that were set by it start again."
                )
                restore.undo_time_ahead(tx)
            upkeep.note_poll(tx.session, moment)

    def _run_first(self, moment: datetime, jobs: Sequence[Job[Any]]) -> bool:
        """Run the first of the jobs that has work. One transaction serves to ask them all."""
        row_id = None
        try:
            with self.transaction() as tx:
                for job in jobs:
                    if row := job.claim(tx.session, moment):
                        break
                else:
                    return False
                row_id = row.id
                job.run(tx, row, moment)
        except (*PASSING, MemoryError):
            raise
        except Exception:
            if row_id is None:
                raise
            log.error("Work that was due is put aside:\n%s", describe_error())
            with self.database.transaction() as session:
                trouble = job.stop(session, row_id)
            self.report(trouble)
        if job is ERASURE:
            try:
                erasure.compact(self.database)
            except StoreError as error:
                log.warning("An erasure is not finished, and is tried again in an hour. %s", error)
        return True

    def run_command(self, name: str, text: str, confirmed: bool) -> Letter:
        """Run a master's command for the operator, and return its answer."""
        with self.transaction() as tx:
            table, notices = shell.run_command(tx, name, text, confirmed)
            tx.play_on()
            return Letter(notify.envelope_about(table), notices)

    def report(self, trouble: failures.Trouble | None) -> None:
        """Tell the masters. If the fault lies with the table itself, tell them without it."""
        for table_id in dict.fromkeys((trouble.table_id, None)) if trouble else ():
            try:
                with self.transaction() as tx:
                    assert trouble
                    failures.tell_once(tx, trouble._replace(table_id=table_id))
                return
            except OperationalError:
                raise
            except Exception as error:
                log.error("Telling the masters met a further %s.", type(error).__name__)
