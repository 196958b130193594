"""`adjudicator league`."""

import json
from dataclasses import asdict
from typing import Annotated

import typer

from adjudicator.cli.game import people_of
from adjudicator.cli.shared import AsJson, Options, open_judge, open_with_writer
from adjudicator.engine.options import read_pairs

app = typer.Typer(help="Start leagues and look at them.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(help="The league's name.")]


@app.command()
def create(
    context: typer.Context,
    name: Name,
    game: Annotated[str, typer.Argument(help="Which game to play.")],
    players: Annotated[
        list[str] | None,
        typer.Option("--player", metavar='"NAME <ADDRESS>"', help="A player. Repeat for each."),
    ] = None,
    rounds: Annotated[int, typer.Option(help="How many, before any final.")] = 3,
    seats: Annotated[int, typer.Option(help="How many at each table, where the numbers fit.")] = 4,
    final: Annotated[bool, typer.Option("--final", help="End with one table of the best.")] = False,
    options: Options = None,
) -> None:
    """Start a league. You vouch for the addresses. With no player, it waits for people to join."""
    from adjudicator.judge.jobs import seasons

    people, given = people_of(players or []), read_pairs(options or ())
    final = given.pop("final", str(final)).lower() in ("true", "yes")
    with open_judge(context).transaction() as tx:
        league = seasons.open_league(tx, name, game, rounds, seats, final, given)
        for person in people:
            seasons.enter(tx, league, str(person.address), person.nick)
        if people:
            seasons.start(tx, league)
    if people:
        print(f"{league.name} has begun. The first mails go out with 'adjudicator run'.")
    else:
        print(f"{league.name} is open. People enter it by mailing 'join {league.name}'.")


@app.command()
def show(context: typer.Context, name: Name, as_json: AsJson = False) -> None:
    """Show a league's standings and tables, with those of the rounds to come."""
    from adjudicator.club import leagues
    from adjudicator.notices import Envelope, Letter
    from adjudicator.notices.club import Standings

    judge, writer = open_with_writer(context)
    while judge.run_tally(judge.clock()):
        pass
    with judge.database.transaction() as session:
        season = leagues.season(session, leagues.find(session, name))
        if as_json:
            print(json.dumps(asdict(season)))
            return
        print(writer.for_the_shell(session, Letter(Envelope(), [Standings(season)])), end="")
    for at, table in enumerate(one for one in season.tables if one.stage is None):
        if not at:
            print("\nStill to come:")
        print(f"- {table.game}: {', '.join(table.players)}")


@app.command("list")
def list_(context: typer.Context) -> None:
    """List the leagues."""
    from adjudicator.club import leagues

    with open_judge(context).database.reading() as session:
        lines = [f"{one.name}: {one.kind}, {one.stage}" for one in leagues.every(session)]
    print("\n".join(lines) or "There are no leagues yet.")
