"""`adjudicator mail`."""

import json
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from adjudicator.cli.shared import AsJson, harmless, open_judge, open_with_writer
from adjudicator.mail.addresses import normal

if TYPE_CHECKING:
    from adjudicator.admin.queue import ListedMail

app = typer.Typer(help="See what became of mail, and try it again.", no_args_is_help=True)

Id = Annotated[str, typer.Argument(metavar="ID", help="12 for a mail that came in, o12 for ours.")]


def _print(text: str) -> None:
    print(harmless(text))


def _line(entry: "ListedMail") -> str:
    party = f"{'from' if entry.direction == 'in' else 'to'} {entry.address or '?'}"
    when = entry.at[:16].replace("T", " ")
    subject = entry.subject if len(entry.subject) <= 43 else f"{entry.subject[:40]}..."
    return f'{entry.id:>6}  {when}  {party}  "{subject}"  {entry.outcome}'


@app.command("list")
def list_(
    context: typer.Context,
    address: Annotated[str | None, typer.Option(help="Only from or to this address.")] = None,
    failed: Annotated[bool, typer.Option("--failed", help="Only what has gone wrong.")] = False,
    limit: Annotated[int, typer.Option(min=1, help="How many each way; failures all show.")] = 100,
    as_json: AsJson = False,
) -> None:
    """List the latest mail, in and out, and what became of it. Times are UTC."""
    from adjudicator.admin import queue

    judge, writer = open_with_writer(context)
    with judge.database.reading() as session:
        entries = queue.latest(session, writer, 0 if failed else limit, address and normal(address))
    if as_json:
        print(json.dumps([entry._asdict() for entry in entries]))
    else:
        _print("\n".join(map(_line, entries)) or "There is no such mail.")


@app.command()
def unread(
    context: typer.Context,
    limit: Annotated[int, typer.Option(min=1, help="How many lines to show.")] = 50,
    as_json: AsJson = False,
) -> None:
    """List the lines that the judge did not understand, commonest first. They may name tiles."""
    from adjudicator.admin import queue

    with open_judge(context).database.reading() as session:
        found = queue.unread(session)[:limit]
    if as_json:
        print(json.dumps([one._asdict() for one in found]))
    else:
        lines = (f"{one.times:>5}  {one.line}  (mail {one.latest})" for one in found)
        _print("\n".join(lines) or "The judge has understood every line.")


@app.command()
def show(
    context: typer.Context,
    mail: Id,
    raw: Annotated[bool, typer.Option("--raw", help="The mail itself, with its secrets.")] = False,
) -> None:
    """Show what became of one mail: what was read in it, the answer, or the error."""
    from adjudicator.admin import queue

    judge, writer = open_with_writer(context)
    with judge.database.reading() as session:
        row = queue.find(session, mail)

        def line_of(one: queue.MailRow) -> str:
            return _line(queue.entry(session, writer, one))

        content = queue.content(session, writer, row, judge.clock()) if raw else b""
        if raw and not sys.stdout.isatty():
            sys.stdout.buffer.write(content)
        elif raw:
            _print(content.decode(errors="replace").replace("\r\n", "\n"))
        else:
            _print(line_of(row).strip())
            for title, lines in queue.details(session, row, line_of).items():
                if lines:
                    _print("\n  ".join([f"\n{title}:", *(line.rstrip() for line in lines)]))


@app.command()
def retry(
    context: typer.Context,
    mail: Id,
    force: Annotated[bool, typer.Option("--force", help="Even if it seems a robot's.")] = False,
) -> None:
    """Judge again a mail that was set aside or ignored, or send again one that failed."""
    from adjudicator.admin import queue

    with open_judge(context).database.transaction() as session:
        queue.retry(queue.find(session, mail), force)
    print(f"Mail {mail} is back in the queue. 'adjudicator run' takes it from there.")


@app.command()
def drop(context: typer.Context, mail: Id) -> None:
    """Give up on a mail that is set aside, or that is waiting to be sent."""
    from adjudicator.admin import queue

    with open_judge(context).database.transaction() as session:
        queue.drop(queue.find(session, mail))
    print(f"Mail {mail} is given up. 'adjudicator mail retry {mail}' would bring it back.")
