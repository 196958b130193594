"""A master's commands that keep a game going."""

from datetime import datetime, timedelta

from adjudicator import times
from adjudicator.club import members, results
from adjudicator.engine.game import Refusal
from adjudicator.engine.words import counted, listed
from adjudicator.judge import admission
from adjudicator.judge.commands.press import left_out, spoken
from adjudicator.judge.commands.registry import Call, master_command, table_command
from adjudicator.judge.questions import stand_in
from adjudicator.judge.tables import announce, deadlines, lobby, pauses, seats
from adjudicator.judge.tables.table import Table
from adjudicator.notices import History, News, Report, Secrets
from adjudicator.record.position import RESHUFFLE
from adjudicator.store import clocks, people
from adjudicator.store.tables import LeagueRow, Pause, PersonRow, SeatRow, Stage


def tell_table(
    call: Call,
    did: str,
    reason: str | None,
    more: str = "",
    report: bool = False,
    and_masters: bool = False,
) -> None:
    """Announce a master's act. `did` follows both "The game master" and "You".

    `more` is for the master alone. With `and_masters`, the masters hear of a creator's act.
    """
    announce.masters_act(call.tx, call.at_table(), call.master, did, reason, report)
    call.would_pass_on(reason, "The table")
    if and_masters and not call.is_master and call.tx.masters_of(table := call.at_table()):
        announce.to_masters(call.tx, table, f"{announce.title(call.tx, table, call.master)} {did}")
    call.say(" ".join(filter(None, [f"You {did}", more, "The table has been told."])))


def _due(table: Table, seat: SeatRow) -> datetime:
    """Return the seat's deadline. Without a clock yet, that is a full period from now."""
    return (table.clocks.get(seat.id) or deadlines.new_clock(table, seat, "")).due


def deadlines_in_words(call: Call, table: Table, verb: str) -> str:
    """Say when each awaited player's orders are due, in the master's own time zone."""
    if not table.options.deadline:
        return "This table has no deadlines."
    if table.row.paused:
        return "No deadline runs while the game is paused."
    zone, nicks = call.zone, dict[datetime, list[str]]()
    for seat in table.seats:
        if seat.address and table.awaited(seat):
            nicks.setdefault(_due(table, seat), []).append(seat.nick)
    return " ".join(
        f"The deadline for {listed(nicks[due])} {verb} {times.spell_moment(due, zone)}."
        for due in sorted(nicks)
    )


@master_command("process turn N", "process [turn] <number>", "process turn 12")
def process(call: Call, turn: int, reason: str | None) -> None:
    """Gives the default orders for whoever is awaited, if that is the turn in progress."""
    table = call.under_way()
    if turn != table.position.turn:
        raise Refusal(f"The game is in turn {table.position.turn}, so I leave turn {turn} alone.")
    if table.row.processed_turn == turn:
        raise Refusal(
            f"Turn {turn} has been processed once. 'override NICK: default' goes further."
        )
    awaited = [seat for seat in table.seats if table.awaited(seat)]
    cooling = {pending.seat_id for pending in clocks.cooling(call.tx.session, table.row)}
    if names := listed(seat.nick for seat in awaited if seat.id in cooling):
        raise Refusal(f"Orders from {names} have come, and run when their cooling period ends.")
    table.row.processed_turn = turn
    names = listed(seat.nick for seat in awaited)
    call.would(
        f"I give the default orders for {names} for the rest of turn {turn}, and tell the table. "
        "The game then goes on. I do not show those orders before they are given."
    )
    more = f"They begin at step {len(table.position.steps) + 1}."
    tell_table(call, f"had the default orders given for {names}.", reason, more, report=True)
    call.show(History(turn))
    table.default_for(awaited)
    for seat in awaited:
        stand_in.play(call.tx, table, seat)
    call.tx.play_on_later(table)


@master_command(
    "extend DURATION",
    "extend [by] <duration>",
    "extend 2d",
    who="creator",
)
def extend(call: Call, text: str, reason: str | None) -> None:
    """Moves the deadlines that are running."""
    table, span = call.under_way(), times.duration(text)
    if not table.clocks or span <= timedelta():
        raise Refusal("No deadline is running." if span else "That moves nothing.")
    if not call.is_master:
        pauses.check_leeway(table, span)
        table.row.leeway_used += int(span.total_seconds())
    for clock in table.clocks.values():
        deadlines.extend(clock, call.tx.now, span)
    by = times.spell_duration(span)
    call.would(
        f"I extend the deadline by {by}, and tell the table. "
        f"{deadlines_in_words(call, table, 'becomes')}"
    )
    more, is_last = deadlines_in_words(call, table, "is now"), pauses.leeway_left(table) < span
    tell_table(call, f"extended the deadline by {by}.", reason, more, and_masters=is_last)


@master_command("resend NICK", "resend [to] <text>", "resend Bob", who="creator")
def resend(call: Call, nick: str, reason: str | None) -> None:
    """Mails a player the position again. If their clock had stopped, it starts afresh."""
    table = call.under_way(or_over=True)
    seat = table.seat_named(nick)
    if seat.address is None:
        raise Refusal(f"{seat.nick} is a bot.")
    if (clock := table.clocks.get(seat.id)) and clock.wake_at is None:
        table.drop_clock(seat)
    if table.row.paused == Pause.BOUNCE:
        table.resume()
    call.tx.tell(seat.address, table, Report())
    call.would(f"I send {seat.nick} the position again.")
    call.say(f"I have sent {seat.nick} the position again.")


@master_command(
    "replace NICK with ADDRESS|bot|next",
    "replace <text> with|by [a] <newcomer>",
    "replace Bob with di@example.org",
    "replace Bob with bot because he has vanished",
    confirms=True,
)
def replace(call: Call, nick: str, newcomer: str, reason: str | None) -> None:
    """Seats a bot at once; or once they accept, a person, or the next on the waiting list."""
    table = call.under_way()
    seat = table.seat_named(nick)
    if table.row.league_id and seat.address:
        league = call.tx.session.get_one(LeagueRow, table.row.league_id).name
        call.state(
            f"This is for one game, and {seat.nick} stays in the league {league}. For its "
            "later rounds, use 'league drop' and 'league add'."
        )
    if newcomer.lower() == "next":
        _offer_to_list(call, table, seat, reason)
    elif newcomer.lower() == "bot":
        _seat_bot(call, table, seat, reason)
    else:
        _offer_to(call, table, seat, newcomer, reason)


def _offer_to_list(call: Call, table: Table, seat: SeatRow, reason: str | None) -> None:
    waiting = sum(table.row.kind in one.waiting_for for one in people.waiting(call.tx.session))
    more = f"A bot plays it until someone accepts. The list has {counted(waiting, 'member')}."
    call.would(f"I offer the seat of {seat.nick} to the waiting list. {more}")
    tell_table(call, f"offered the seat of {seat.nick} to the waiting list.", reason, more)
    seats.vacate(call.tx, table, seat)


def _seat_bot(call: Call, table: Table, seat: SeatRow, reason: str | None) -> None:
    if seat.address is None and not seat.is_vacant:
        raise Refusal(f"{seat.nick} is a bot already.")
    seat.is_vacant, seat.offer_at = False, None
    call.would(f"A bot takes over {seat.nick}, and moves at once if it is that seat's turn.")
    tell_table(call, f"replaced {seat.nick}.", reason, "A bot now plays that seat.")
    seats.hand_over(call.tx, table, seat, None)


def _offer_to(call: Call, table: Table, seat: SeatRow, newcomer: str, reason: str | None) -> None:
    is_holder = seat.address and newcomer.casefold() in (seat.nick.casefold(), seat.address)
    if is_holder and seat.offered_to:
        _withdraw_offer(call, table, seat, reason)
        return
    known = None if "@" in newcomer else _member_named(call, table, newcomer)
    if known and table.seat_of(known.address):
        raise Refusal(f"{known.name} already has a seat in {table.name}.")
    address = lobby.newcomer(call.tx, table, known.address if known else newcomer)
    whom = known.name if known else address
    call.would(f"I invite {whom}, who takes over {seat.nick} by answering yes.")
    if seat.address and not call.tx.person(address).name:
        call.would(f"That is a new member. If it is {seat.nick} at a new address, use 'move'.")
    for other in table.seats:
        other.offered_to = None if other.offered_to == address else other.offered_to
    seat.offered_to, seat.offer_at = address, None
    table.drop_clock(seat)
    admission.check_asking(call.tx, call.sender.address, address)
    offer = f"The game master offers you the seat of {seat.nick}."
    lobby.invite(call.tx, table, address, call.sender.address, offer)
    did = f"offered the seat of {seat.nick} to someone by mail."
    back = f" 'replace {seat.nick} with {seat.nick}' withdraws the offer." if seat.address else ""
    tell_table(call, did, reason, f"I have invited {whom}.{back}")


def _withdraw_offer(call: Call, table: Table, seat: SeatRow, reason: str | None) -> None:
    invited, seat.offered_to = str(seat.offered_to), None
    for invitation in people.invited_to(call.tx.session, table.name):
        invitation.answered = invitation.address == invited
    call.tx.note(invited, f"The seat that you were offered in {table.name} is no longer free.")
    call.would(f"I withdraw the offer of the seat, and {seat.nick} plays on.")
    tell_table(call, f"withdrew the offer of the seat of {seat.nick}.", reason)


@master_command(
    "replace NICK with MEMBER",
    "replace <text> with|by <substitute>",
    "replace Bob with Di",
    "replace Bob with Bob because he is back",
    confirms=True,
    names_known=True,
)
def replace_by_name(call: Call, nick: str, name: str, reason: str | None) -> None:
    """Offers the seat to a member, or gives it back to an earlier player."""
    replace.run(call, nick, name, reason)


def _member_named(call: Call, table: Table, name: str) -> PersonRow:
    """Return whoever has left this table under that nickname, or else the club's member."""
    for stint in results.stints(call.tx.session, table.row.id):
        if stint.person_id and stint.name.casefold() == name.casefold():
            person = call.tx.session.get_one(PersonRow, stint.person_id)
            if person.name and not table.seat_of(person.address):
                return person
    if not call.is_club_master:
        raise Refusal(f"Nobody named {name} has left {table.name}. Give the newcomer's address.")
    return members.find(call.tx.session, name)


@table_command(
    "announce: TEXT",
    "announce : [<rest>]",
    "announce: No deadlines over the holidays.",
    verbatim=True,
    who="master",
)
def announce_(call: Call, text: str | None) -> None:
    """Tells every player and watcher."""
    if call.is_club_master and not call.table:
        raise Refusal(
            "Say which game, with a first line such as 'game friday'. 'announce to all:' tells the "
            "whole club."
        )
    table = call.at_table()
    news = News(f"{announce.title(call.tx, table, call.master)} announces:", spoken(text))
    announce.to_table(call.tx, table, news)
    call.would("I send your announcement to every player and watcher." + left_out(text))
    call.say("I have sent your announcement to every player and watcher.")


@master_command("reveal", "reveal", confirms=True)
def reveal(call: Call, reason: str | None) -> None:
    """Shows you every seat's secrets, and tells the table that you have looked."""
    table = call.under_way()
    call.would("I show you every seat's secrets, and tell the table that you have seen them.")
    announce.masters_act(call.tx, table, call.master, "has looked at every seat's secrets.", reason)
    announce.to_public(
        call.tx, table, "reveal", "The game master looks at every seat's secrets.", reason
    )
    call.say("The table has been told that you have looked at every seat's secrets.")
    public, shown = table.position.view(None).to_json(), {}
    for seat, said in zip(table.seats, table.match.seats, strict=True):
        own = table.position.view(seat.number).to_json()
        turn, steps = table.position.turn, table.position.steps
        given = [s.order for s in steps if (s.seat, s.turn) == (seat.number, turn)]
        secrets = {key: own[key] for key in own if own[key] != public.get(key)} | {
            "orders in this turn": [one for one in given if not one.startswith(RESHUFFLE)],
            "held orders": [held.order for held in said.ahead.held],
            "standing orders": list(said.ahead.standing),
        }
        shown[seat.nick] = {
            name: value.get(seat.nick, value) if isinstance(value, dict) else value
            for name, value in secrets.items()
        }
    call.show(Secrets(shown))


@master_command("abort", "abort [[the] game]", confirms=True)
def abort(call: Call, reason: str | None) -> None:
    """Ends a game for good, without a result."""
    table = call.at_table()
    if table.ended:
        raise Refusal(f"The game {table.name} is over already.")
    call.would(f"The game {table.name} ends for good, without a result. 'undo' cannot help.")
    tell_table(call, "ended the game without a result.", reason)
    announce.to_public(
        call.tx, table, "abort", "The game master ends the game without a result.", reason
    )
    for reader in table.readers:
        table.withdraw_reports(reader)
    table.row.stage = Stage.ABORTED if table.started else Stage.ABANDONED
    table.row.needs_tally = table.started
