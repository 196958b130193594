"""`adjudicator results`, and the importing that `adjudicator person` shares with it."""

from pathlib import Path
from typing import Annotated

import typer

from adjudicator.cli.shared import harmless, open_judge, tallied
from adjudicator.engine.game import Refusal
from adjudicator.progress import progress

app = typer.Typer(help="Import and export results.", no_args_is_help=True)

File = Annotated[Path, typer.Argument(help="A CSV file or an .xlsx workbook.")]
Yes = Annotated[bool, typer.Option("--yes", help="Import it, and do not only show what was read.")]
Answers = Annotated[
    list[str] | None,
    typer.Option(
        "--answer", metavar="TEXT", help='Such as "day first" or "Annie is Ann". Repeat for more.'
    ),
]


def import_file(
    context: typer.Context, holds: str, file: Path, yes: bool, answers: list[str] | None
) -> None:
    from adjudicator.club.sheets import files
    from adjudicator.judge import importer

    with file.open("rb") as stream:
        found = files.read(files.File(file.name, stream.read(files.MOST_BYTES + 1)))
    if not (sheets := [sheet for sheet in found if sheet.holds == holds]):
        other = "person" if holds == "results" else "results"
        raise Refusal(f"{file.name} lists {found[0].holds}, which '{other} import' reads.")
    with progress("Importing"), open_judge(context).transaction() as tx, tx.savepoint() as work:
        job = importer.Importer(tx, None, importer.Answers.read(answers or ()), is_trial=not yes)
        try:
            outcome = job.run(sheets)
        except Refusal as refusal:
            how = " Give each answer with --answer." if "? Answer" in refusal.why else ""
            raise Refusal(refusal.why + how) from None
        if not yes:
            work.rollback()
    print(harmless("\n".join([*job.report, outcome])))
    if job.done.total() and not yes:
        print("Nothing has changed. To confirm, add --yes.")


@app.command("import")
def import_(context: typer.Context, file: File, yes: Yes = False, answers: Answers = None) -> None:
    """Import the results of games that were played elsewhere."""
    import_file(context, "results", file, yes, answers)


@app.command()
def export(context: typer.Context) -> None:
    """Print the results of all games between people as CSV, which can be imported."""
    from adjudicator.club.sheets import exports

    with progress("Exporting"), tallied(open_judge(context)).database.reading() as session:
        text = exports.as_csv(exports.of_results(session))
    print(text, end="")
