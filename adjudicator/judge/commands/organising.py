"""An organiser's commands for a league that is under way: points, seating and games elsewhere."""

import re

from adjudicator.club import leagues, members, results
from adjudicator.club.sheets.files import Line, Sheet
from adjudicator.engine.game import Refusal
from adjudicator.judge.commands import sheets
from adjudicator.judge.commands.registry import BECAUSE, Call, league_command
from adjudicator.judge.jobs import seasons
from adjudicator.judge.tables.table import Table
from adjudicator.mail.keys import without_keys
from adjudicator.store import upkeep
from adjudicator.store.tables import EntrantRow, LeagueRow, PersonRow

_PLACING = re.compile(
    r"(?:(?P<place>[1-9])(?:[.)]|st|nd|rd|th):? )?(?P<name>.+?)"
    r"(?:(?::| -)? (?P<score>-?\$?[0-9][0-9,.]*))?"
)


def _entrant(call: Call, league: LeagueRow, text: str) -> tuple[PersonRow, EntrantRow]:
    person = members.find(call.tx.session, text, leagues.players(call.tx.session, league))
    if entrant := leagues.entrant(call.tx.session, league, person):
        return person, entrant
    raise Refusal(f"{person.name} has not entered the league {league.name}.")


def _award(call: Call, name: str, text: str, points: float, reason: str | None) -> None:
    tx, league = call.tx, leagues.find(call.tx.session, name)
    person, entrant = _entrant(call, league, text)
    if not (reason and points):
        raise Refusal("Give some points and a reason, as in '2 because he missed a round'.")
    entrant.bonuses = [*entrant.bonuses, {"points": points, "reason": without_keys(reason)}]
    what = (
        f"a {'bonus' if points > 0 else 'penalty'} of {abs(points):g} in the league {league.name}"
    )
    told = f"The game master has given {person.name} {what}."
    players = (one.address for one in leagues.players(tx.session, league))
    call.tell_each([person.address, *players], told, reason)
    if results.finished(tx.session, league.id):
        seasons.tell(tx, league, "These are the standings now.")
    upkeep.note_club_change(tx.session)
    call.would(f"I give {person.name} {what}.")
    call.would_pass_on(reason, "Its players")
    call.say(f"{person.name} has {what}, and its players have been told why.")
    if not league.points:
        call.say(f"Wins rank before points here, unless you 'league set {name} points=10,6,3,1'.")


@league_command(
    "league penalty NAME MEMBER POINTS because REASON",
    f"league penalty <name> <member> <points> [point|points] {BECAUSE}",
    "league penalty spring Bob 2 because he missed a round",
)
def penalty(call: Call, name: str, text: str, points: str, reason: str | None) -> None:
    """Takes points from a player, and tells the league why. A bonus makes up for a wrong one."""
    _award(call, name, text, -abs(float(points)), reason)


@league_command(
    "league bonus NAME MEMBER POINTS because REASON",
    f"league bonus <name> <member> <points> [point|points] {BECAUSE}",
    "league bonus spring Ann 1 because she had a bye",
)
def bonus(call: Call, name: str, text: str, points: str, reason: str | None) -> None:
    """Gives a player points, and tells the league why."""
    _award(call, name, text, float(points), reason)


@league_command(
    "league apart|together NAME MEMBER and MEMBER",
    "league <apart> <name> <member> (and|from|,) <member>",
    "league apart spring Ann and Bob",
)
def apart(call: Call, is_apart: bool, name: str, first: str, second: str) -> None:
    """Keeps two players at different tables in the rounds to come, or ends that. Nobody is told."""
    league = leagues.find(call.tx.session, name)
    (one, own), (other, theirs) = _entrant(call, league, first), _entrant(call, league, second)
    if one is other:
        raise Refusal("Name two players.")
    theirs.apart_from = [id_ for id_ in theirs.apart_from if id_ != one.id]
    own.apart_from = [id_ for id_ in own.apart_from if id_ != other.id]
    done = f"{one.name} and {other.name} can meet again."
    if is_apart:
        own.apart_from = [*own.apart_from, other.id]
        done = (
            f"I keep {one.name} and {other.name} apart in the rounds to come, wherever the tables "
            "allow it. They can still meet in a final."
        )
    seasons.seat_again(call.tx, league)
    call.state(done)
    planned = (seats for tables in league.schedule for seats in tables)
    if is_apart and any(one.id in seats and other.id in seats for seats in planned):
        call.say("As the league stands, they still have to share a table.")


def _league_table(call: Call, name: str) -> Table:
    if not (table := call.tx.table_named(name)).row.league_id:
        raise Refusal(f"{table.name} is no table of a league. Import its result from a file.")
    if table.position.over:
        raise Refusal(f"{table.name} has been played to its end here.")
    return table


@league_command(
    "league elsewhere TABLE",
    "league elsewhere <name>",
    "league elsewhere spring-r2t1",
    confirms=True,
)
def elsewhere(call: Call, name: str) -> None:
    """Closes a table whose players will meet in person. Its round waits for 'league result'."""
    seasons.play_elsewhere(call.tx, table := _league_table(call, name))
    waits = f"Its round waits until you send 'league result {table.name}' with the scores."
    call.would(f"I close {table.name} for good, and tell its players. {waits}")
    call.say(f"{table.name} is closed, and its players have been told. {waits}")


@league_command(
    "league result TABLE MEMBER SCORE, ...",
    "league result <target> [:|,] <rest>",
    "league result spring-r2t1 Ann 41200, Bob 38000, Cy 29500",
    "league result spring-r2t1 Bob, Ann, Cy",
    confirms=True,
)
def result(call: Call, name: str, text: str) -> None:
    """Gives a table's result from elsewhere. Without scores, name the winner first, and so on."""
    tx, table, lines = call.tx, _league_table(call, name), list[Line]()
    by_nick = {one.nick.casefold(): one.address for one in table.seats if one.address}
    seated = [*map(tx.person, by_nick.values())]
    for place, part in enumerate(re.split(r"[,;] (?:and )?|,(?![0-9]{3})| and ", text), 1):
        if not (found := _PLACING.fullmatch(part.strip())):
            raise Refusal("Put one comma between two players.")
        who = by_nick.get(found["name"].casefold(), found["name"])
        person = members.find(tx.session, who, seated)
        cells = {"game": table.name, "date": str(call.today), "player": str(person.name)}
        cells |= {"address": person.address} if "@" in person.address else {}
        given = {key: found[key] for key in ("place", "score") if found[key]}
        lines.append(Line(part.strip(), cells | (given or {"place": str(place)})))
    if len({"score" in line.cells for line in lines}) > 1:
        raise Refusal("Give a score for every player, or for none.")
    sheets.run_import(call, [Sheet("Your mail", "results", lines)])
    named = {line.cells.get("address") for line in lines}
    for seat in (one for one in table.seats if one.address and one.address not in named):
        call.previews[-1].warnings.append(f"{seat.nick} has a seat there, and gets no result.")
