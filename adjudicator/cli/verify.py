"""`adjudicator verify`."""

from pathlib import Path
from typing import Annotated

import typer

from adjudicator.engine.game import Refusal
from adjudicator.record import format
from adjudicator.record import verify as checks


def verify(
    record: Annotated[Path, typer.Argument(help="The record that came with your last mail.")],
    first_hash: Annotated[
        str | None, typer.Option("--hash", metavar="H", help="The hash in your first mail.")
    ] = None,
    digest: Annotated[
        str | None, typer.Option(metavar="D", help="The digest in your last mail.")
    ] = None,
) -> None:
    """Check a finished game's seed, draws, orders and scores. Needs no settings."""
    verdict = checks.verify(format.only_one(record), first_hash, digest)
    for heading, lines in (
        ("Checked", verdict.passed),
        ("Not checked", verdict.unchecked),
        ("Changed by the game master", verdict.changes or ["Nothing, by this record."]),
        ("FAILED", verdict.faults),
    ):
        if lines:
            print(f"{heading}:", *(f"  {_printable(line)}" for line in lines), sep="\n")
    if verdict.faults:
        raise Refusal(f"The record fails. {_printable(verdict.faults[0])}")


def _printable(line: str) -> str:
    """Replace control characters, so that a record cannot forge a verdict on the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in line)
