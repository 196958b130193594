"""`adjudicator person`."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from adjudicator.cli import archive, sheets
from adjudicator.cli.shared import open_judge
from adjudicator.engine.game import Refusal
from adjudicator.engine.words import listed
from adjudicator.progress import progress

if TYPE_CHECKING:
    from sqlmodel import Session

    from adjudicator.judge.service import Judge
    from adjudicator.store.tables import PersonRow

app = typer.Typer(
    help="Import and list the members, and export or erase one.", no_args_is_help=True
)

Address = Annotated[str, typer.Argument(help="Their address, or their name in the club.")]


def _find(session: "Session", text: str) -> "PersonRow":
    from adjudicator.club import privacy

    if (person := privacy.find(session, text)) is None:
        raise Refusal(f"Nothing is stored about {text}.")
    return person


def _finish_erasing(judge: "Judge") -> None:
    from adjudicator.judge.jobs import erasure
    from adjudicator.store.database import StoreError

    try:
        with progress("Rewriting the database"):
            erasure.compact(judge.database)
    except StoreError as error:
        raise Refusal(
            f"An erasure is not finished. {error} The worker tries again every hour, and so does "
            "this command."
        ) from None


@app.command("import")
def import_(
    context: typer.Context,
    file: sheets.File,
    yes: sheets.Yes = False,
    answers: sheets.Answers = None,
) -> None:
    """Import a list of names and addresses, and invite them to the club."""
    sheets.import_file(context, "members", file, yes, answers)


@app.command("list")
def list_(context: typer.Context) -> None:
    """Print the members as CSV."""
    from adjudicator.club.sheets import exports

    with open_judge(context).database.reading() as session:
        print(exports.as_csv(exports.of_members(session)), end="")


@app.command()
def export(context: typer.Context, address: Address) -> None:
    """Print all that is stored about a person, as JSON."""
    from adjudicator.club import privacy

    with open_judge(context).database.reading() as session:
        print(json.dumps(privacy.export(session, _find(session, address)), indent=1))


@app.command()
def erase(
    context: typer.Context,
    address: Address,
    yes: Annotated[bool, typer.Option("--yes", help="Confirm it.")] = False,
) -> None:
    """Erase a person's addresses and private text for good. Their games still replay."""
    from adjudicator.club import privacy
    from adjudicator.judge.jobs import erasure

    judge = open_judge(context)
    _finish_erasing(judge)
    with judge.transaction() as tx, tx.savepoint() as work:
        person = _find(tx.session, address)
        erasure.check_no_master(tx, person)
        known = [one for one in privacy.addresses_of(tx.session, person) if "@" in one]
        own, addresses = person.address, listed(known) or person.name
        left = erasure.withdraw(tx, person)
        if not yes:
            work.rollback()
    seats = f" A bot takes their seat in {listed(left)}." if left else ""
    if not yes:
        print(f"This erases {addresses}, with their mails and notes.{seats}")
        print("Nothing has changed. To confirm, add --yes.")
        return
    with progress("Erasing"), judge.transaction() as tx:
        privacy.erase(tx.session, tx.person(own), tx.now)
    if (kept := archive.open_archive(context.obj)).front_page.exists():
        archive.update(kept, context.obj)
    _finish_erasing(judge)
    print(f"{addresses} is erased.{seats} Backups, logs and the mailbox keep what they had.")
