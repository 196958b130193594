"""A new club and a large one, each with a game of Acquire called friday in mid-course.

The large club's past games are copies of one, with their logs, and with mails whose text has been
forgotten, as `keep_mail_days` leaves them. In the archive, only Di's games have their pages.
"""

import asyncio
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from sqlmodel import Session, select

from adjudicator.archive.front import Recent
from adjudicator.archive.update import Archive, Look
from adjudicator.judge.service import Judge
from adjudicator.judge.tables import lobby
from adjudicator.record.format import Record
from adjudicator.settings import settings_file
from adjudicator.store import upkeep
from adjudicator.store.tables import EntrantRow, LeagueRow, PersonRow, Row, Stage, StintRow
from adjudicator.worker.loop import Worker
from benchmarks.tables import SEATS, next_order
from tests.games.playing import bot_record
from tests.rig.club import SETTINGS

MEMBERS, GAMES, ENTRANTS, ROUNDS = 1000, 10_000, 200, 20
NICKS = ("Ann", "Bob", "Cy", "Di")
PEOPLE = [lobby.Person(nick, f"{nick.lower()}@example.org") for nick in NICKS]
RUNNING = 100  # games of the large club


def record() -> Record:
    played = bot_record("acquire", SEATS, "clubs")
    nick_of = dict(zip(played.players, NICKS, strict=True))
    log = [entry.model_copy(update={"player": nick_of[entry.player]}) for entry in played.log]
    return played.model_copy(update={"players": list(NICKS), "log": log})


def worker_in(folder: Path) -> Worker:
    loaded = settings_file.load(folder / "adjudicator.toml")
    return Worker(loaded.judge(), loaded)


def make(folder: Path, is_large: bool) -> None:
    """Either club has a finished game called past, and a league called spring."""
    folder.mkdir(parents=True)
    (folder / "adjudicator.toml").write_text(SETTINGS)
    (folder / "record.json").write_text((played := record()).dumps())
    _write_sheets(folder)
    loaded = settings_file.load(folder / "adjudicator.toml")
    worker = Worker(judge := loaded.judge(), loaded)
    with judge.transaction() as tx:
        lobby.import_game(tx, "past", played, PEOPLE, {}, len(played.log) - 10)
    asyncio.run(worker.once())
    while order := next_order(judge, "past"):
        judge.receive(order.as_bytes())
        asyncio.run(worker.once())
    with judge.database.transaction() as session:
        _add_league(judge, session, MEMBERS if is_large else SEATS)
        if is_large:
            _copy_the_game(session)
        upkeep.note_club_change(session)
    _make_archive(Archive(loaded.archive, judge.database, loaded.renderer))
    with judge.transaction() as tx:
        for number in range(RUNNING if is_large else 0):
            own = [lobby.Person(f"M{n}", f"m{n}@example.org") for n in range(5 + number, 405, 100)]
            lobby.create_game(tx, f"running{number}", "acquire", own, {})
        lobby.import_game(tx, "friday", played, PEOPLE, {}, len(played.log) // 2)
    asyncio.run(worker.once())
    for _ in range(SEATS + 1):  # since a player's first mail is longer than the rest
        judge.receive(next_order(judge, "friday").as_bytes())
        asyncio.run(worker.once())
    judge.database.close()


def _write_sheets(folder: Path) -> None:
    """Write 200 newcomers, and the results of 500 games between them, to be imported."""
    people = [f"N{n},n{n}@example.org" for n in range(200)]
    (folder / "people.csv").write_text("\n".join(["name,address", *people]))
    results = [
        f"pub{game},2020-03-14,acquire,N{(game + 7 * seat) % 200},{40_000 - seat}"
        for game in range(500)
        for seat in range(SEATS)
    ]
    (folder / "results.csv").write_text("\n".join(["game,date,kind,player,score", *results]))


def _add_league(judge: Judge, session: Session, members: int) -> None:
    session.add_all(
        PersonRow(address=f"m{n}@example.org", name=f"M{n}", folded=f"m{n}")
        for n in range(SEATS + 1, members + 1)
    )
    league = LeagueRow(
        name="spring", kind="acquire", rounds=ROUNDS, seats=SEATS, created_at=judge.clock()
    )
    if members > SEATS:
        league.stage, league.round = Stage.OVER, ROUNDS
    session.add(league)
    session.flush()
    entrants = session.exec(select(PersonRow.id).order_by(PersonRow.id).limit(ENTRANTS))
    session.add_all(EntrantRow(league_id=league.id, person_id=one) for one in entrants.all())


def _copy_the_game(session: Session) -> None:
    """The first copies are the league's games. `n` counts them from 1."""
    tables = ENTRANTS // SEATS
    in_league, game = f"n <= {tables * ROUNDS}", {"game_id": "n + 1"}

    def member(seat: str) -> str:
        among = f"CASE WHEN {in_league} THEN {ENTRANTS} ELSE {MEMBERS} END"
        return f"1 + (n * {SEATS} + ({seat}) * (1 + n / {tables} % 47)) % ({among})"

    def address(seat: str) -> str:
        return f"(SELECT address FROM person WHERE person.id = {member(seat)})"

    def shifted(column: str, table: str) -> str:
        most = session.connection().exec_driver_sql(f"SELECT max(id) FROM {table}").scalar()
        return f"{column} + n * {most}"

    entry, parent, head = (shifted(one, "entry") for one in ("id", "parent_id", "head_id"))
    mail, answered = (shifted(one, "inbound") for one in ("id", "inbound_id"))
    long_ago = "datetime('now', (n - 20000) || ' hours')"
    changes = {
        "game": {
            "id": "n + 1",
            "name": "'past' || n",
            "head_id": head,
            "ended_at": long_ago,
            "league_id": f"CASE WHEN {in_league} THEN 1 END",
            "round": f"CASE WHEN {in_league} THEN 1 + (n - 1) / {tables} END",
        },
        "entry": game | {"id": entry, "parent_id": parent},
        "seat": game | {"address": address("position")},
        "stint": game | {"person_id": member("seat")},
        "explained": game | {"address": address("mail_id % 4")},
        "inbound": game
        | {"id": mail, "raw": "x''", "fingerprint": "n || fingerprint", "received_at": long_ago}
        | {"sender": address("inbound.id % 4")},
        "outbound": game
        | {"key": "n || key", "raw": "x''", "letter": "NULL", "inbound_id": answered}
        | {"recipient": address("outbound.id % 4"), "queued_at": long_ago, "sent_at": long_ago},
    }
    for table, own in changes.items():
        _copy(session, table, own)


def _copy(session: Session, table: str, changes: Mapping[str, str]) -> None:
    columns = Row.metadata.tables[table].columns
    values = {one.name: f'{table}."{one.name}"' for one in columns if one.name != "id"} | changes
    names = ", ".join(f'"{name}"' for name in values)
    session.connection().exec_driver_sql(
        f"WITH RECURSIVE copy(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copy LIMIT {GAMES - 1}) "
        f"INSERT INTO {table} ({names}) SELECT {', '.join(values.values())} "
        f"FROM copy CROSS JOIN {table}"
    )


def _make_archive(archive: Archive) -> None:
    """Make the pages of Di's games. The other copies get only their rows in the lists."""
    with archive.database.reading() as session:
        with_pages = set(session.exec(select(StintRow.game_id).filter_by(person_id=len(NICKS))))

    def look_at_all(linked: Sequence[int], game_ids: Sequence[int]) -> Iterator[Look]:
        first = archive.look_at(linked, 1).recent
        for id_ in game_ids:
            if id_ in with_pages:
                yield archive.look_at(linked, id_)
            else:
                summary = first.summary._replace(id=id_, name=f"past{id_ - 1}")
                yield Look(summary.name, recent=Recent(summary, first.news))

    archive.update(afresh=True, look_at_all=look_at_all)
