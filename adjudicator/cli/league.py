"""`adjudicator league`."""

import json
from dataclasses import asdict
from typing import Annotated

import typer

from adjudicator.cli.game import people_of
from adjudicator.cli.shared import AsJson, Options, open_judge, open_with_writer, tallied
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
    from adjudicator.judge import league_setup
    from adjudicator.judge.jobs import seasons
    from adjudicator.notices import Envelope, Letter

    people, (judge, writer) = people_of(players or []), open_with_writer(context)
    given = {"rounds": str(rounds), "seats": str(seats), "final": str(final)}
    given |= read_pairs(options or ())
    with judge.transaction() as tx:
        league = league_setup.new_league(tx, name, game)
        zone = tx.config.member_defaults.get("timezone", "UTC")
        league_setup.configure(tx, league, given, zone)
        for person in people:
            seasons.enter(tx, league, str(person.address), person.nick)
        if people and not league.wake_at:
            seasons.start(tx, league)
        about, rules = league_setup.in_words(tx, league, zone), league_setup.rules_of(tx, league)
    if league.round:
        print(f"{league.name} has begun. The first mails go out with 'adjudicator run'.")
    else:
        print(f"{league.name} is open. People enter it by mailing 'join {league.name}'.")
    with judge.database.reading() as session:
        text = writer.for_the_shell(session, Letter(Envelope(), [rules]))
    print(f"It has {about}\n\n{text}", end="")


@app.command()
def show(context: typer.Context, name: Name, as_json: AsJson = False) -> None:
    """Show a league's standings and tables, with those of the rounds to come."""
    from adjudicator.club import leagues
    from adjudicator.notices import Envelope, Letter
    from adjudicator.notices.club import Standings

    judge, writer = open_with_writer(context)
    with tallied(judge).database.transaction() as session:
        season = leagues.season(session, leagues.find(session, name))
        if as_json:
            print(json.dumps(asdict(season)))
            return
        print(writer.for_the_shell(session, Letter(Envelope(), [Standings(season)])), end="")
    planned = [f"- {one.game}: {', '.join(one.players)}" for one in season.tables if not one.stage]
    if planned:
        print("\nStill to come:", *planned, sep="\n")


@app.command()
def export(context: typer.Context, name: Name) -> None:
    """Print a league's standings as CSV."""
    from adjudicator.club import leagues
    from adjudicator.club.sheets import exports

    with tallied(open_judge(context)).database.transaction() as session:
        print(exports.as_csv(exports.of_standings(session, leagues.find(session, name))), end="")


@app.command("list")
def list_(context: typer.Context) -> None:
    """List the leagues."""
    from adjudicator.club import leagues

    with open_judge(context).database.reading() as session:
        lines = [f"{one.name}: {one.kind}, {one.stage}" for one in leagues.every(session)]
    print("\n".join(lines) or "There are no leagues yet.")
