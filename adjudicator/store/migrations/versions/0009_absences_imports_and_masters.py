"""Absences of members, results from elsewhere, an organiser's league, and masters named by mail"""

from datetime import timedelta
from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlmodel.sql.sqltypes import AutoString as TEXT
from sqlmodel.sql.sqltypes import UTCDateTime as TIME

revision = "0009"
down_revision = "0008"


def _flag(name: str) -> sa.Column[Any]:
    return sa.Column(name, sa.Boolean, server_default=sa.false(), nullable=False)


def _list(name: str) -> sa.Column[Any]:
    return sa.Column(name, sa.JSON, server_default="[]", nullable=False)


def _create(table: str, *columns: sa.Column[Any]) -> None:
    key = sa.PrimaryKeyConstraint("id", name=f"pk_{table}")
    op.create_table(table, sa.Column("id", sa.Integer, nullable=False), *columns, key)


def upgrade() -> None:
    person = sa.ForeignKey("person.id", name="fk_absence_person_id")
    _create(
        "absence",
        sa.Column("person_id", sa.Integer, person, nullable=False),
        sa.Column("starts", TIME, nullable=False),
        sa.Column("ends", TIME, nullable=False),
    )
    _create(
        "sheet",
        sa.Column("summary", TEXT, nullable=False),
        sa.Column("at", TIME, nullable=False),
        _list("added"),
        _flag("is_undone"),
    )
    _create(
        "outside",
        sa.Column("label", TEXT, nullable=False),
        sa.Column("kind", TEXT, nullable=False),
        sa.Column("ended_at", TIME, nullable=False),
        sa.Column("league_id", sa.Integer),
        sa.Column("round", sa.Integer),
        _list("placings"),
        sa.Column("import_id", sa.Integer),
    )
    added = {
        "game": [_flag("is_elsewhere"), sa.Column("offer_ends", TIME)],
        "seat": [sa.Column("seated_at", TIME), _flag("offers_end")],
        "stint": [_flag("has_resigned")],
        "person": [
            _list("former_names"),
            _flag("is_unconfirmed"),
            sa.Column("role", TEXT),
            sa.Column("offered_at", TIME),
        ],
        "league": [
            sa.Column("master", TEXT),
            _flag("is_closed"),
            _list("points"),
            sa.Column("wake_at", TIME),
            sa.Column("last_game_id", sa.Integer),
            _list("news"),
        ],
        "entrant": [_list("bonuses"), _list("apart_from")],
        "outbound": [_flag("has_export")],
    }
    for table, columns in added.items():
        for column in columns:
            op.add_column(table, column)
    for table, name in (
        ("absence", "person_id"),
        ("outside", "league_id"),
        ("outside", "import_id"),
        ("game", "offer_ends"),
        ("person", "role"),
        ("league", "wake_at"),
    ):
        op.create_index(f"ix_{table}_{name}", table, [name])
    _move_absences()
    _move_masters()
    _drop_exports()
    op.execute("UPDATE person SET timezone = 'America/New_York' WHERE timezone = 'EST'")


def _table(name: str, **columns: Any) -> sa.TableClause:
    return sa.table(name, sa.column("id"), *(sa.column(*one) for one in columns.items()))


def _move_absences() -> None:
    """Turn each seat's absence into one of its member's, as long as the days that it has cost."""
    execute = op.get_bind().execute
    seat = _table("seat", address=TEXT, away_until=TIME, away_days=sa.Integer, seated_at=TIME)
    person = _table("person", address=TEXT)
    absence = _table("absence", person_id=sa.Integer, starts=TIME, ends=TIME)
    holiday = _table("holiday", starts=TIME, ends=TIME)
    clock = _table("clock", seat_id=sa.Integer, calendar=sa.JSON)
    away = sa.select(seat.c.id, person.c.id, seat.c.away_until, seat.c.away_days)
    away = away.where(seat.c.address == person.c.address, seat.c.away_until.is_not(None))
    for seat_id, person_id, ends, days in execute(away).all():
        starts = ends - timedelta(days=days)
        for first, last in execute(sa.select(holiday.c.starts, holiday.c.ends)).all():
            if first < ends and starts < last:  # a holiday has cost no days
                starts -= min(last, ends) - first
        execute(absence.insert().values(person_id=person_id, starts=starts, ends=ends))
        own = seat.update().where(seat.c.id == seat_id)
        execute(own.values(away_until=None, away_days=0, seated_at=starts))
        of_seat = clock.c.seat_id == seat_id
        for calendar in execute(sa.select(clock.c.calendar).where(of_seat)).scalars().all():
            spans = {"absences": [[starts.isoformat(), ends.isoformat()]]}
            execute(clock.update().where(of_seat).values(calendar=calendar | spans))


def _move_masters() -> None:
    """Take each league's own master out of its options. One who has been erased is dropped."""
    league, execute = _table("league", options=sa.JSON, master=TEXT), op.get_bind().execute
    for id_, options in execute(sa.select(league.c.id, league.c.options)).all():
        if master := options.pop("master", None):
            address = master.partition("<mailto:")[0].strip("<>").lower() if "@" in master else None
            execute(
                league.update().where(league.c.id == id_).values(options=options, master=address)
            )


def _drop_exports() -> None:
    mail = _table("outbound", letter=sa.JSON, state=TEXT, raw=sa.LargeBinary, has_export=sa.Boolean)
    exports = mail.update().where(sa.cast(mail.c.letter, sa.Text).contains('["OwnData",'))
    op.execute(exports.values(has_export=True))
    op.execute(exports.where(mail.c.state == "done").values(raw=b""))
