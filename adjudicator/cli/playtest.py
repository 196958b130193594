"""`adjudicator playtest`."""

from pathlib import Path
from typing import Annotated

import typer

from adjudicator.cli.shared import AsJson, Options
from adjudicator.engine.game import AnyGame, Refusal
from adjudicator.engine.options import read_pairs
from adjudicator.engine.registry import find_game
from adjudicator.progress import progress

USUAL_PLAYERS = 4


def playtest(
    context: typer.Context,
    game: Annotated[str, typer.Argument(metavar="GAME", help="The game to play.")],
    players: Annotated[
        list[int] | None,
        typer.Option(min=1, max=99, metavar="N", help="Seats; 4 unless given. Repeat for more."),
    ] = None,
    games: Annotated[int, typer.Option(min=1, metavar="N", help="Games for each rule set.")] = 200,
    seed: Annotated[str, typer.Option(metavar="S", help="Any text. It fixes every game.")] = "1",
    options: Options = None,
    compare: Annotated[
        list[str] | None,
        typer.Option(
            metavar='"KEY=VALUE ..."',
            help="Play the same deals with these options changed. Repeat for more.",
        ),
    ] = None,
    bot: Annotated[
        str, typer.Option(metavar="NAME", help="The bot under test, such as easy or strong.")
    ] = "bot",
    against: Annotated[
        str, typer.Option(metavar="NAME", help="The other seats: bot, random, or a game's own.")
    ] = "bot",
    study: Annotated[
        bool, typer.Option("--study", help="Answer the open questions of the rules' author.")
    ] = False,
    club: Annotated[
        bool, typer.Option("--club", help="Report on the club's finished games. Needs settings.")
    ] = False,
    as_json: AsJson = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV alone.")] = False,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write a report with charts.")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Processes; one a core unless given.")
    ] = None,
) -> None:
    """Play seeded games between bots and give their statistics, or report on people's games."""
    from adjudicator.engine.study import Arm
    from adjudicator.lab import experiment, report

    if not seed.isprintable():
        raise typer.BadParameter("--seed must be printable text.")
    if as_json and as_csv:
        raise typer.BadParameter("Give --json or --csv, not both.")
    if study and (compare or (bot, against) != ("bot", "bot")):
        raise typer.BadParameter("--study has its own rule sets and bots.")
    if compare and not all(words.strip() for words in compare):
        raise typer.BadParameter("--compare needs at least one KEY=VALUE.")
    rules, counts = find_game(game), sorted(set(players or ()))
    given = _spelt_out(context, rules, read_pairs(options or ()))
    if club:
        if study or compare or html or (bot, against) != ("bot", "bot"):
            raise typer.BadParameter("--club takes no --study, --compare, --html or bots.")
        form = "json" if as_json else "csv" if as_csv else "text"
        _of_club(context, rules, counts, given, games, seed, jobs, form)
        return
    if study:
        questions = experiment.open_questions(rules, counts)
    else:
        changes = [{}, *(read_pairs(words.split()) for words in compare or ())]
        arms = [
            Arm(
                _label(one or read_pairs(options or ())),
                _spelt_out(context, rules, one),
                bot,
                against,
            )
            for one in changes
        ]
        questions = [experiment.comparison(rules, arms, counts or [USUAL_PLAYERS])]
    plan = experiment.Experiment(rules, questions, given, games, seed)
    if html:
        _check_writable(html)
    with progress("Playing") as show:
        answers = plan.run(jobs, show)
    if html:
        html.write_text(report.as_html(plan, answers), encoding="utf-8")
    if as_csv:
        print(report.as_csv(answers), end="")
    else:
        print((report.as_json if as_json else report.as_text)(plan, answers), end="")


def _spelt_out(context: typer.Context, game: AnyGame, given: dict[str, str]) -> dict[str, str]:
    """Return the game's options, with a set that the club has named in place of its name."""
    if not given.get("rules") or not context.obj.exists():
        return given
    from adjudicator.settings import rule_sets, settings_file

    if rule_sets.is_built_in(game, given["rules"]):
        return given
    every = rule_sets.spelt_out(settings_file.load(context.obj).rule_sets, game, given)
    own = game.info.options.names()
    return {key: value for key, value in every.items() if key in own or key in given}


def _of_club(
    context: typer.Context,
    game: AnyGame,
    players: list[int],
    given: dict[str, str],
    games: int,
    seed: str,
    jobs: int | None,
    form: str,
) -> None:
    from adjudicator.lab import people, people_report, play
    from adjudicator.settings import settings_file

    loaded, kind = settings_file.load(context.obj), game.info.options
    typed = kind.of(kind.typed(given, {}))
    wanted = typed.model_dump() if "rules" in given else {}
    wanted |= typed.model_dump(include={*given, *typed.model_fields_set})
    with progress("Reading the games"), loaded.judge().database.reading() as session:
        club = people.read(session, game, players, wanted)
    if not club.groups:
        raise Refusal(
            f"The club has no such game of {game.info.title} that people have played to its end. "
            f"Left out are {club.with_bots} with moves by a bot, and {club.unlisted} unlisted."
        )
    tables = [(group, people_report.table_for(game, group)) for group in club.groups]
    to_play = {table: games for _, table in tables if table}
    with progress("Playing") as show:
        outcomes = play.play_all(to_play, seed, jobs, show)
    for group, table in tables:
        group.simulated = outcomes[table] if table else []
    if form == "text":
        print(people_report.as_text(game, club, seed, loaded.renderer), end="")
    elif form == "csv":
        print(people_report.as_csv(game, club), end="")
    else:
        print(people_report.as_json(game, club, seed), end="")


def _label(options: dict[str, str]) -> str:
    return " ".join(f"{key}={value}" for key, value in options.items()) or "default"


def _check_writable(file: Path) -> None:
    """Fail before the games are played and not after, leaving the file as it is."""
    existed = file.exists()
    file.open("a").close()
    if not existed:
        file.unlink()
