"""Writes a master's correction into the log, and tells the table.

All that is told to the table, or to a master who plays, is put in words from public events.
"""

import secrets
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from adjudicator.engine.chance import seed_hash
from adjudicator.engine.game import Event, seen_by
from adjudicator.engine.words import counted, listed
from adjudicator.judge.tables import announce
from adjudicator.judge.tables.autoplay import By
from adjudicator.judge.tables.table import Table
from adjudicator.judge.transaction import Transaction
from adjudicator.mail.keys import without_keys
from adjudicator.notices import Preview
from adjudicator.record import rewrite
from adjudicator.record.position import RESHUFFLE
from adjudicator.store import games
from adjudicator.store.tables import CorrectionRow

MOST_LISTED = 4


@dataclass
class Correction:
    """One correction, from before its first change to `finish`. No `address` is the shell's."""

    tx: Transaction
    table: Table
    kind: str
    address: str | None
    reason: str | None
    lost: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.before, self.old_head = self.table.position, self.table.row.head_id
        self.line = games.live_line(self.tx.session, self.table.row)
        self.own_seat = self.table.seat_of(self.address) if self.address else None
        self.reshuffled = ""
        self.row_id: int | None = None
        self.answer = ""
        """What the master is told, once it is finished."""

    def narrate(self, events: Sequence[Event]) -> str:
        position = self.before
        told = self.tx.config.narrate(position.game, position.view(None), seen_by(events, None))
        return told or "Nothing of it is public."

    def branch(self, base: int | None, log: Sequence[tuple[int, str, str]], kept: int) -> None:
        """Make the live line that up to entry `base`, and then `log`.

        `kept` is how many of the old line's steps live on in the new one, replayed or not.
        """
        lost = self.before.steps[kept:]
        self.table.branch(base, log, keep_standing=not lost)
        numbered = list(enumerate(lost, kept + 1))
        self.lost = [f"Step {n}: {self.narrate(s.events)}" for n, s in numbered[:MOST_LISTED]]
        if len(lost) > MOST_LISTED:
            self.lost.append(f"And {len(lost) - MOST_LISTED} more, which 'history' lists.")
        if lost:
            self._warn_of_secrets(rewrite.dealt(lost))
        if self.table.row.seed_shown and not self.table.position.over:
            self.warnings.append(
                "This game has been over, and its seed shown, so every hand can be worked out."
                + (" What is undrawn is reshuffled." if self.table.game.corrections else "")
            )
            if self.table.game.corrections:
                self.reshuffle()

    def _warn_of_secrets(self, draws: list[Event]) -> None:
        names = self.before.setup.players
        counts = Counter("the table" if e.only is None else names[e.only] for e in draws)
        seen = [f"{who} has seen {counted(count, 'draw')}" for who, count in counts.items()]
        self.warnings.append(
            "What the lost steps showed cannot be secret again: everyone has seen what was played"
            + (f", and {listed(seen)}." if seen else ".")
        )

    @property
    def draws_are_known(self) -> bool:
        after = self.table.position
        shorter = len(rewrite.dealt(after.steps)) < len(rewrite.dealt(self.before.steps))
        return shorter and bool(after.game.corrections) and not (self.reshuffled or after.over)

    def reshuffle(self) -> None:
        if not self.reshuffled:
            seed = secrets.token_hex(16)
            self.table.match.step(0, RESHUFFLE + seed, By.MASTER)
            self.reshuffled = seed_hash(seed)

    @property
    def about_the_seed(self) -> str:
        """What a summary ends with, by which a record's new seed can be checked."""
        told = f" What is undrawn has a new seed, with the SHA-256 hash {self.reshuffled}."
        return told if self.reshuffled else ""

    def finish(self, summary: str, first_id: int | None = None) -> Preview:
        """Record it, tell the table, and return what it did. `summary` follows "The game
        master".
        """
        table, brief = self.table, summary
        if self.reshuffled:
            brief += " What is undrawn has a new seed."
            summary += self.about_the_seed
        # Only those who follow the game have a use for the hash, when they check its record.
        self.answer = f"You {summary if self.address and table.reader_of(self.address) else brief}"
        before, after = rewrite.in_public(self.before), rewrite.in_public(table.position)
        preview = Preview(
            f"The game master {brief}",
            rewrite.differences(before, after),
            self.lost,
            self.warnings,
            is_announcement=True,
            draws_repeat=self.draws_are_known,
            before=before,
            after=after,
        )
        row = CorrectionRow(
            game_id=table.row.id,
            kind=self.kind,
            summary=summary,
            reason=self.reason and without_keys(self.reason),
            address=self.address,
            nick=self.own_seat.nick if self.own_seat else None,
            old_head_id=self.old_head,
            new_head_id=table.row.head_id,
            turn=self.before.turn,
            at=self.tx.now,
            first_id=first_id,
        )
        self.tx.session.add(row)
        self.tx.session.flush()
        self.row_id = row.id
        announce.masters_act(self.tx, table, self.address, summary, self.reason, with_report=True)
        return preview
