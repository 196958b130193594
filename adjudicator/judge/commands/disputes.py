"""A master's commands for finding out what happened, and for writing to people."""

from adjudicator.club import leagues
from adjudicator.engine.game import Refusal
from adjudicator.engine.words import counted
from adjudicator.judge import admission
from adjudicator.judge.commands.master import announce_
from adjudicator.judge.commands.press import left_out, spoken
from adjudicator.judge.commands.registry import Call, command, league_command, table_command
from adjudicator.judge.tables import announce, lobby
from adjudicator.judge.tables.autoplay import By
from adjudicator.judge.tables.table import Table
from adjudicator.mail.parse.dates import date_of
from adjudicator.notices import MASTER, News
from adjudicator.notices.club import Arrival, Log, Mails, Passage
from adjudicator.store import games, mails, people
from adjudicator.store.tables import InboundRow, OutboundRow, Progress, SeatRow, Stage

MOST_STEPS, MOST_MAILS, SHOWN_OF_PRESS = 40, 20, 60


def _is_hidden(call: Call, table: Table, seat: SeatRow) -> bool:
    """Return whether the seat is a rival's, whose answers are secret from a master who plays."""
    own = table.seat_of(call.sender.address)
    return own not in (None, seat) and table.row.stage == Stage.RUNNING


@command(
    "log [turn N]",
    "log [[of] [turn] <number>]",
    "log",
    "log turn 12",
    who="master",
    at_table=True,
)
def log(call: Call, turn: int | None) -> None:
    """Shows when each order arrived and who gave it, the masters' reasons, and the public press."""
    table, session = call.at_table(), call.tx.session
    if not table.started:
        raise Refusal(f"The game {table.name} has not started.")
    steps = enumerate(
        zip(table.position.steps, games.live_line(session, table.row), strict=True), 1
    )
    chosen = [(at, entry) for at, (step, entry) in steps if turn in (None, step.turn)]
    received, arrivals = games.arrivals(session, table.row), []
    for number, entry in chosen[-MOST_STEPS:]:
        seat = table.seats[entry.seat]
        if _is_hidden(call, table, seat):
            by = entry.by if entry.by in (By.DEFAULT, By.MASTER, By.BOT) else None
            arrivals.append(Arrival(number, seat.nick, by, None, None))
        else:
            arrived = received.get(entry.id) if entry.by in (By.PLAYER, By.MASTER) else None
            arrivals.append(Arrival(number, seat.nick, entry.by, entry.at, arrived))
    press = [
        (number, one.nick, " ".join(one.text.split())[:SHOWN_OF_PRESS])
        for number, one in enumerate(games.press(session, table.row), 1)
        if one.text and turn in (None, one.turn)
    ]
    call.show(Log(call.zone, arrivals, press[-MOST_STEPS:], len(chosen) - len(arrivals)))
    acts = [(one.kind, one.reason) for one in games.corrections(session, table.row)]
    acts += [(one.kind, one.reason) for one in games.incidents(session, table.row)]
    for kind, reason in acts[-MOST_STEPS:] if turn is None else ():
        if reason:
            call.say(f"The reason given for '{kind}': \"{announce.whole_reason(reason)}\".")


@command(
    "mails of NICK",
    "mail|mails of|from <member>",
    "mails of Bob",
    who="master",
    at_table=True,
)
def mails_of(call: Call, nick: str) -> None:
    """Shows when a player's latest mails in this game came and went, and what became of each."""
    table = call.at_table()
    if (seat := table.seat_named(nick)).address is None:
        raise Refusal(f"{seat.nick} is a bot, and has no mail.")
    if _is_hidden(call, table, seat):
        raise Refusal(
            f"You play in {table.name}, so another player's mail stays secret until the end. A "
            "master who does not play can look: 'set table master=' and an address names one."
        )
    theirs, ours = mails.of_seat(call.tx.session, seat, MOST_MAILS)
    passages = sorted(
        [*map(_received, theirs), *map(_sent, ours)], key=lambda one: (one.at, not one.is_theirs)
    )
    call.show(Mails(call.zone, seat.nick, passages[-MOST_MAILS:]))


def _received(mail: InboundRow) -> Passage:
    outcomes: dict[str, str] = {
        Progress.WAITING: "not judged yet",
        Progress.FAILED: "set aside after an error",
    }
    outcome = outcomes.get(mail.state) or str(mail.outcome)
    return Passage(mail.received_at, True, outcome, date_of(mail.raw))


def _sent(mail: OutboundRow) -> Passage:
    what = f"the prompt for turn {mail.turn}" if mail.request and mail.turn else "a report"
    what = "the answer to their mail" if mail.inbound_id else what
    if mail.state in (Progress.FAILED, Progress.UNWRITTEN):
        fate = f"did not arrive: {(mail.error or 'an error')[:200].partition(chr(10))[0]}"
    elif mail.sent_at:
        fate = "sent"
    else:
        fate = "not sent yet" if mail.state == Progress.WAITING else "withdrawn"
    return Passage(mail.sent_at or mail.queued_at, False, f"{what}, {fate}", deadline=mail.deadline)


@table_command(
    "write to NICK: TEXT",
    "write to <nick> : [<rest>]",
    "write to Bob: Your order came after the grace.",
    verbatim=True,
    who="master",
)
def write_to(call: Call, nick: str, text: str | None) -> None:
    """Writes to one player in private. A master of the club can name any member or address."""
    tx, table, name = call.tx, call.table, nick.strip()
    nicks = [seat.nick.casefold() for seat in table.seats] if table else []
    if call.is_club_master and name.casefold() not in nicks:
        person = tx.person(lobby.address_of(tx, name))
        admission.check_asking(tx, call.sender.address, person.address)
        table, name, address = None, person.name or person.address, person.address
    elif (seat := call.at_table().seat_named(name)).address:
        name, address = seat.nick, seat.address
    else:
        raise Refusal(f"{seat.nick} is a bot, and reads no mail.")
    heading = f"{announce.title(tx, table, call.master)} writes to you alone:"
    tx.tell(address, table, News(heading, spoken(text), writer=MASTER))
    call.would(f"I send that to {name} alone.{left_out(text)}")
    call.say(f"I have sent that to {name} alone.")


@league_command(
    "announce to NAME|all: TEXT",
    "announce to [the] [league] <target> : [<rest>]",
    "announce to spring: Round 2 begins on Monday.",
    "announce to all: The spring league is open.",
    verbatim=True,
    confirms=True,
)
def announce_to(call: Call, name: str, text: str | None) -> None:
    """Tells every player of a league or a table, or every member of the club. It is confirmed
    first.
    """
    session, lines = call.tx.session, spoken(text)
    if row := games.named(session, name):
        call.table = call.tx.table(row.id)
        return announce_.run(call, text)
    if name.lower() in lobby.FOR_ALL:
        whom, readers = "the club", people.subscribed(session)
    else:
        league = leagues.find(session, name)
        whom, readers = f"the league {league.name}", leagues.players(session, league)
    heading = f"{announce.title(call.tx, None, call.master)} announces to {whom}:"
    addresses = [one.address for one in readers if one.address != call.sender.address]
    for address in addresses:
        call.tx.tell(address, None, News(heading, lines))
    count = counted(len(addresses), "member")
    call.would(f"I send your announcement to {count} of {whom}.{left_out(text)}")
    return call.say(f"I have sent your announcement to {count} of {whom}.")
