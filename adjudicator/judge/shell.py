"""A master's command from the shell, where the operator needs no key."""

from adjudicator.games.protocol import Refusal
from adjudicator.judge import reading
from adjudicator.judge.attempt import Attempt
from adjudicator.judge.caller import Caller
from adjudicator.judge.commands import asking, recalling
from adjudicator.judge.desk import Desk
from adjudicator.judge.post import post

OPERATOR = Caller(address="", name="", key=None, borrowed=None, quoted=[])


def run_master(desk: Desk, name: str, text: str, confirmed: bool) -> str:
    """Returns what to print. A command that needs confirming is only tried, unless `confirmed`."""
    table = desk.table_named(name)
    found = reading.read(text.splitlines(), ())
    commands = [item.command for item in found.items]
    if faults := [item.fault for item in found.items if item.fault]:
        raise faults[0]
    reads = (asking.status, recalling.history)
    if found.skipped or not commands or not all(c and (c.who or c in reads) for c in commands):
        raise Refusal(f"'{text}' is not a game master's command. orders/master.md lists them.")
    for_real = confirmed or not any(command and command.confirms for command in commands)
    call = Attempt(desk.fresh(), OPERATOR, table.row, ()).run(found.items, for_real)
    desk.tables.clear()
    if for_real:
        post(call.desk)
    table = desk.glance_at(table.row)
    page = desk.house.renderer.page(
        "master.j2",
        **(table.position.facts(None) if table.started else {"view": None}),
        notes=call.receipt.notes,
        sections=call.sections,
        for_real=for_real,
    )
    return desk.house.renderer.text(page)
