"""What a mail costs must not grow with the club. These count statements, rows and replays."""

import re
from contextlib import contextmanager
from unittest.mock import patch

import pytest
from sqlalchemy import event
from sqlmodel import select

from adjudicator.club import leagues, members
from adjudicator.judge import league_setup
from adjudicator.judge.jobs import seasons
from adjudicator.notices import Letter
from adjudicator.notices.club import Standings
from adjudicator.record.cache import Positions
from adjudicator.store.tables import OutboundRow, OutsideRow, PersonRow, SeatRow
from tests.club.helpers import attach, create_league, master

GROWING = "game|seat|stint|entry|inbound|outbound|pending|explained|entrant|watcher"


@contextmanager
def statements(club):
    found, engine = [], club.judge.database.engine

    def note(connection, cursor, statement, values, context, is_many):
        found.append((statement, None if is_many else values))

    event.listen(engine, "before_cursor_execute", note)
    yield found
    event.remove(engine, "before_cursor_execute", note)


def test_no_command_reads_the_whole_of_a_table_that_grows(club, table):
    if not club.judge.database.path:
        pytest.skip("PostgreSQL reads a small table whole, whatever its indexes.")
    create_league(club, 3), club.run()
    asked = {
        "Ann": ("standings", "list", "how am I doing in the league?", "set address a@example.net"),
        "Ed": ("join club", "create monday acquire players 3\ninvite flo@example.org"),
        "GM": ("status", "game friday\nmails of Bob", "league invite spring all", "ban Cy"),
    }
    with statements(club) as found:
        for name, texts in asked.items():
            for text in texts:
                assert master(club, text, name).result == "accepted"
        club.wait(days=4)
    with club.judge.database.reading() as session:
        for statement, values in dict(one for one in found if one[1] is not None).items():
            stops_at_the_newest = re.search(r"ORDER BY \w+\.id DESC\s+LIMIT", statement)
            if statement.startswith(("SELECT", "UPDATE", "DELETE")) and not stops_at_the_newest:
                plan = session.connection().exec_driver_sql(
                    f"EXPLAIN QUERY PLAN {statement}", values
                )
                assert not [row for row in plan if re.match(rf"SCAN ({GROWING})\b", row[3])], (
                    statement
                )


def test_a_leagues_news_carries_only_what_its_reader_is_shown(club):
    with club.judge.transaction() as tx:
        league = league_setup.new_league(tx, "spring", "acquire")
        ids = [seasons.enter(tx, league, f"m{n}@example.org", f"M{n}").id for n in range(48)]
        league.stage, league.round = "running", 1
        for first in range(0, 48, 4):
            placings = [[id_, at + 1, 100 - id_] for at, id_ in enumerate(ids[first : first + 4])]
            game = OutsideRow(label=f"t{first}", kind="acquire", ended_at=tx.now, placings=placings)
            game.league_id, game.round = league.id, 1
            tx.session.add(game)
        leagues.plan(tx.session, league)
        seasons.tell(tx, league, "News.")
    with club.judge.database.reading() as session:
        last = session.exec(select(OutboundRow).filter_by(recipient="m47@example.org")).one()
        season = Letter.from_json(last.letter).first(Standings).season
    assert len(season.standings) == leagues.TOP + 1 and season.standings[-1].name == "M47"
    assert [one.game for one in season.tables] == ["t44"]


@pytest.mark.parametrize("text", ["ban Bob", "league set spring master=dep@example.org"])
def test_a_game_that_has_ended_is_not_replayed_for_a_change_in_the_club(club, text):
    create_league(club, 3, "--rounds", 1), club.run()
    master(club, "game spring-r1t1\nabort")
    with patch.object(Positions, "after", side_effect=AssertionError):
        assert master(club, text).result == "accepted"


def test_an_import_looks_up_as_much_for_many_members_as_for_few(club):
    def looked_up(names):
        rows = "".join(f"{name},{name}@example.org\n" for name in names)
        asking = attach(club["GM"], {"people.csv": f"name,address\n{rows}".encode()})
        club.judge.receive(club["GM"].draft("yes", to=asking).as_bytes())
        with statements(club) as found:
            club.judge.judge_next()
        club.run()
        with club.judge.database.reading() as session:
            assert members.named(session, names[-1])
        return sum(not statement.startswith("INSERT") for statement, _ in found)

    few = looked_up(["jo", "kit"])
    assert looked_up([f"n{number}" for number in range(20)]) <= few


def test_new_rows_share_no_list():
    assert SeatRow().held is not SeatRow().held and PersonRow().blocked is not PersonRow().blocked
