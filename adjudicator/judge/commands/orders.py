"""Commands about the mail itself, and about what was sent ahead.

Most of these shape how the whole mail is read, which `inbox` sees to before any runs.
"""

from dataclasses import replace

from adjudicator.engine.game import Refusal
from adjudicator.engine.words import in_quotes
from adjudicator.judge.commands.registry import Call, command, table_command
from adjudicator.notices import Report
from adjudicator.store import clocks


@command("game NAME", "game [:] <name>", "game friday", chatter=("on", "over"))
def game(call: Call, name: str) -> None:
    """Says which game a new mail is about. A reply needs no such line."""
    if call.table is None or call.table.name != name.lower():
        call.tx.table_named(name)
        raise Refusal("A mail can be about one game only.")


@command("preview", "preview [:]")
def preview(call: Call) -> None:
    """On a line of its own: tells what the rest of the mail would do, and does none of it."""


@table_command(
    "cancel [standing|all]", "cancel [my] [<orders>] [order|orders]", "cancel", "cancel standing"
)
def cancel(call: Call, which: str | None) -> None:
    """Takes back your held orders, your standing orders, or all of both."""
    table, seat = call.seated()
    if not table.started:
        raise Refusal(f"The game {table.name} has not started, so there is nothing to cancel.")
    said, which = table.match.seats[seat.number], which or "held"
    gone: list[str] = []
    if which != "standing":
        for pending in clocks.cooling(call.tx.session, table.row, call.sender.address):
            gone += pending.lines
            pending.close()
        gone += [held.order for held in said.ahead.held]
        said.ahead = replace(said.ahead, plans=())
    if which != "held":
        gone += said.ahead.standing
        said.ahead = replace(said.ahead, standing=())
    quoted = in_quotes(gone)
    call.say(f"I have cancelled {quoted}." if gone else "There was nothing to cancel.")
    if table.has_sealed_answer(seat):
        call.say("Your sealed answer stands until you send another in its place.")
    if said.ahead.standing:
        call.say("Your standing orders remain. 'cancel standing' takes those back.")
    call.show(Report())


@command("confirm", "confirm")
def confirm(call: Call) -> None:
    """In reply to a mail that asks for it: go ahead. 'yes' and 'ok' do the same."""
    raise Refusal(
        "There is nothing to confirm under this mail. Reply to the very mail that asked you to; "
        "if you already have, it is done. A later mail with orders takes the place of a proposal."
    )


@command("signoff", "signoff")
def signoff(call: Call) -> None:
    """The rest of the mail is ignored."""
