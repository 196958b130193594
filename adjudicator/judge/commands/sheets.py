"""Commands that bring spreadsheets in and send them out."""

from collections.abc import Sequence

from adjudicator.club import leagues
from adjudicator.club.sheets import files
from adjudicator.engine.game import Refusal
from adjudicator.judge import importer
from adjudicator.judge.commands.registry import Call, club_command, league_command
from adjudicator.mail.parse.attachments import spreadsheets
from adjudicator.notices import Preview
from adjudicator.notices.club import Export
from adjudicator.store.tables import InboundRow

TO_MATCH = "To match a name otherwise, reply like 'Annie is Ann' or 'Annie is new'."


def run_import(call: Call, sheets: Sequence[files.Sheet], answers: str = "") -> None:
    work = importer.Importer(
        call.tx, call.master, importer.Answers.read(answers.split(";")), call.is_trial
    )
    outcome = work.run(sheets)
    call.previews.append(Preview(outcome, warnings=work.report))
    call.say(outcome)


@club_command(
    "import",
    "import [mail <number> [with <rest>]]",
    "import",
    confirms=True,
    for_others="Send your file to the game master.",
)
def import_(call: Call, number: int | None, answers: str | None) -> None:
    """Reads the attached CSV files or workbooks of members or results, and shows what it found."""
    mail = call.tx.session.get(InboundRow, number) if number else None
    attached = spreadsheets(mail.raw) if mail and mail.sender == call.sender.address else []
    if not attached:
        raise Refusal("I have no such file. Attach a .csv file or an .xlsx workbook to your reply.")
    sheets = [sheet for one in attached for sheet in files.read(files.File(*one))]
    run_import(call, sheets, answers or "")
    call.previews[-1].warnings.append(TO_MATCH)


@club_command(
    "import undo [N]", "(import undo|undo import) [<number>]", "import undo 2", confirms=True
)
def undo_import(call: Call, number: int | None) -> None:
    """Takes back the latest import, or the one named. Whoever has said yes stays a member."""
    what = importer.undo(call.tx, number)
    call.would(f"I take back {what}. Whoever has said yes stays a member.")
    call.say(f"I have taken back {what}.")


@club_command("export members|results", "export <list>", "export results")
def export(call: Call, what: str) -> None:
    """Sends the members or all results as a CSV file, which can be imported."""
    call.show(Export(what))


@league_command(
    "export standings NAME",
    "export standings [of|for] <name>",
    "export standings spring",
)
def export_standings(call: Call, name: str) -> None:
    """Sends a league's standings as a CSV file."""
    call.show(Export("standings", leagues.find(call.tx.session, name).id))
