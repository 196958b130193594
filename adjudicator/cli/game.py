"""`adjudicator game`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from adjudicator.cli.shared import AsJson, AsPlayer, Options, Steps, open_judge, print_position
from adjudicator.engine.game import Refusal
from adjudicator.engine.options import read_pairs
from adjudicator.engine.words import listed
from adjudicator.progress import progress
from adjudicator.record import format
from adjudicator.record.position import IllegalStep

if TYPE_CHECKING:
    from adjudicator.judge.tables.lobby import Person
    from adjudicator.judge.tables.table import Table
    from adjudicator.judge.transaction import Transaction

app = typer.Typer(help="Start games and look at them.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(help="The game's name.")]
Players = Annotated[
    list[str],
    typer.Option("--player", metavar='"NAME <ADDRESS>"', help="A player. Repeat for each."),
]


def people_of(players: list[str]) -> "list[Person]":
    from adjudicator.judge.tables.lobby import Person
    from adjudicator.mail.addresses import is_address, normal

    people = []
    for player in players:
        nick, _, address = player.strip().removesuffix(">").rpartition("<")
        if not is_address(address := normal(address.strip())):
            raise Refusal(f'A player is written "Ann <ann@example.org>", and {player!r} is not.')
        people.append(Person(nick.strip(' "') or address.partition("@")[0], address))
    return people


def _announce(table: "Table") -> None:
    nicks = listed(seat.nick for seat in table.seats)
    if table.ended:
        print(f"{table.name} is over already, with {nicks}. To play on, import fewer --steps.")
    else:
        print(f"{table.name} has begun, with {nicks}.")
    print("The first mails go out with 'adjudicator run'.")


def _started(tx: "Transaction", name: str) -> "Table":
    table = tx.table_named(name)
    if not table.started:
        seated = listed(seat.nick for seat in table.seats)
        raise Refusal(f"{table.name} has not started. It has {table.row.size} seats, and {seated}.")
    return table


@app.command()
def create(
    context: typer.Context,
    name: Name,
    game: Annotated[str, typer.Argument(help="Which game to play.")],
    players: Players,
    options: Options = None,
) -> None:
    """Start a game at once. You vouch for the addresses."""
    from adjudicator.judge.tables import lobby

    people, given = people_of(players), read_pairs(options or ())
    with open_judge(context).transaction() as tx:
        table = lobby.create_game(tx, name, game, people, given)
    _announce(table)


@app.command("import")
def import_(
    context: typer.Context,
    name: Name,
    record: Annotated[Path, typer.Argument(help="A file with one record.")],
    players: Players,
    steps: Steps = None,
    options: Options = None,
) -> None:
    """Start a game that goes on from a record."""
    from adjudicator.judge.tables import lobby

    people, given = people_of(players), read_pairs(options or ())
    played = format.only_one(record)
    try:
        with open_judge(context).transaction() as tx:
            table = lobby.import_game(tx, name, played, people, given, steps)
    except IllegalStep as illegal:
        raise Refusal(f"{record}, step {illegal.step}: {illegal.why}") from None
    _announce(table)


@app.command("list")
def list_(context: typer.Context, as_json: AsJson = False) -> None:
    """List the games, and whom each is waiting for."""
    from adjudicator.admin.games import listing

    with progress("Reading the games"), open_judge(context).transaction() as tx:
        found = list(listing(tx))
    if as_json:
        print(json.dumps([one._asdict() for one in found]))
    else:
        print("\n".join(one.in_a_line for one in found) or "There are no games yet.")


@app.command()
def show(
    context: typer.Context, name: Name, as_json: AsJson = False, player: AsPlayer = None
) -> None:
    """Show a game's position, as the public or as one player sees it."""
    with open_judge(context).transaction() as tx:
        table = _started(tx, name)
        position, awaited = table.position, table.awaited_in_round
    print_position(position, player, as_json, awaited)


@app.command()
def export(context: typer.Context, name: Name) -> None:
    """Print a game's record. It holds the seed, so keep it from the players until the end."""
    with open_judge(context).transaction() as tx:
        record = _started(tx, name).record()
    print(record.dumps())
