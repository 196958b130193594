"""A table's record."""

from collections.abc import Sequence

from adjudicator.games.chance import seed_hash
from adjudicator.judge.table import Table
from adjudicator.record.format import Correction, LogEntry, Record
from adjudicator.store import games


def record_of(table: Table) -> Record:
    """It holds the seed and every sealed order, but no address."""
    session, row, names = table.session, table.row, table.setup.players

    def entries(line: Sequence[games.Entry]) -> list[LogEntry]:
        return [
            LogEntry(player=names[e.position], order=e.order, by=e.by, at=e.at.isoformat())
            for e in line
        ]

    corrections = []
    for made in games.corrections(session, row):
        old, new = (games.line_to(session, row, at) for at in (made.old_head_id, made.new_head_id))
        shared = len(set(old) & set(new))
        correction = Correction(
            kind=made.kind,
            summary=made.summary,
            reason=made.reason,
            player=made.nick,
            at=made.at.isoformat(),
            after_step=shared,
            superseded=entries(old[shared:]),
        )
        corrections.append(correction)
    return Record(
        game=row.kind,
        rules_version=row.rules_version,
        options=row.options,
        players=list(names),
        seed=row.seed,
        seed_hash=seed_hash(row.seed) if row.seed else None,
        deal=row.deal,
        data=row.data,
        log=entries(games.live_line(session, row)),
        corrections=corrections,
    )
