"""Commands about a person: addresses and preferences."""

from adjudicator import times
from adjudicator.club import leagues
from adjudicator.engine.game import Refusal
from adjudicator.engine.words import listed
from adjudicator.judge.commands.registry import Call, command
from adjudicator.judge.tables import announce, lobby, seats
from adjudicator.mail.addresses import normal
from adjudicator.notices import News
from adjudicator.store import games, people


@command(
    "set address ADDRESS",
    "set address [to] <name>",
    "set address ann@example.net",
    changes=True,
)
def set_address(call: Call, text: str) -> None:
    """Moves all your games to another address, once that address says yes."""
    tx, own, address = call.tx, call.sender.address, lobby.read_address(call.tx, text)
    if call.confirming and call.confirming.on_behalf and address == own:
        return _move(call, call.confirming.on_behalf, call.confirming.asked_by)
    played = games.played_by(tx.session, own)
    if address == own and not played:
        raise Refusal(
            "Send that from the address that your games have now. If it is gone, ask the game "
            "master to move you to this one."
        )
    if address == own:
        if seats.withdraw_moves(tx, own):
            return call.say("Your games stay at this address.")
        raise Refusal(f"{address} is your address already.")
    if not (tx.person(own).name or played):
        raise Refusal("You are not in any game.")
    if shared := [row for row in games.played_by(tx.session, address) if row in played]:
        raise Refusal(f"{address} already has a seat in {shared[0].name}.", [])
    seats.withdraw_moves(tx, own)
    told = f"{own} wants their games moved to this address."
    call.ask_for_yes(address, told, f"set address {address}", on_behalf=own)
    return call.say(f"I have written to {address}. Your games move when it answers yes.")


def _move(call: Call, old: str, asker: str | None) -> None:
    """Move a person to the sender's address, which has said yes."""
    tx, address = call.tx, call.sender.address
    moved = seats.move(tx, old, address)
    for table, seat in moved if asker != old else ():
        news = News(f"The game master has moved {seat.nick} to a new address.", when="next")
        announce.to_table(tx, table, news, but=address)
    if asker and asker != old:
        tx.note(asker, f"{call.person.name} has said yes, and is now at {address}.")
    tx.note(old, f"Your games have moved to {address}.")
    call.say("Your games have moved to this address.")


@command(
    "set timezone ZONE",
    "set (timezone|time zone) [to] <rest>",
    "set timezone Europe/London",
    changes=True,
)
def set_timezone(call: Call, text: str) -> None:
    """Shows your deadlines in your own time."""
    (person := call.member).timezone = zone = times.zone_named(text)
    call.tx.time_digest(person)
    call.say(f"Your time zone is {zone}, where it is {times.spell_moment(call.tx.now, zone)}.")


@command(
    "set reports all|mine|daily",
    "set report|reports [to] <reports>",
    "set reports mine",
    changes=True,
)
def set_reports(call: Call, which: str) -> None:
    """A report after every turn; only your own prompts; or those, and one mail each morning."""
    (person := call.member).reports = which
    call.tx.time_digest(person)
    when = {
        "all": "after every turn",
        "mine": "only when you are asked something",
        "daily": "when you are asked something, and one for all your games each morning with news",
    }
    call.say(f"You will get a report {when[which]}.")


@command(
    "set format text|html",
    "set format [to] <format>",
    "set format text",
    changes=True,
)
def set_format(call: Call, which: str) -> None:
    """Plain text alone, or with its HTML twin."""
    call.member.format = which
    call.say(f"Your mails will be {'plain text alone' if which == 'text' else 'text and HTML'}.")


@command(
    "set chat ask|ignore",
    "set chat [to] <chat>",
    "set chat ignore",
    changes=True,
)
def set_chat(call: Call, which: str) -> None:
    """Whether chat beside an exact move needs your yes, or the move runs after a short wait."""
    call.member.chat = which
    if which == "ask":
        call.say("I will ask for your yes whenever a mail has words beside its move.")
    else:
        call.say(
            "From now on an exact move beside chat runs after the table's cooling period. I still "
            "ask if the chat has a question, a number, a piece, or a word such as 'wait' or 'not'."
        )


@command("unsubscribe", "unsubscribe [me]", changes=True)
def unsubscribe(call: Call) -> None:
    """Stops invitations, watching, and answers to mail that may be forged in your name."""
    tx, address = call.tx, call.sender.address
    tx.member(address).unsubscribed = True
    for watcher in people.watching(tx.session, address):
        tx.table(watcher.game_id).stop_watching(address)
    for invitation in people.invitations(tx.session, address):
        invitation.answered = True
    call.say("You are unsubscribed, and nobody can invite you. To undo this, write 'subscribe'.")
    if names := [row.name for row in games.played_by(tx.session, address, *leagues.OPEN)]:
        call.say(f"You still get the mail of {listed(names)}, until you 'leave' or 'resign'.")
    else:
        call.table = None


@command("subscribe", "subscribe", changes=True)
def subscribe(call: Call) -> None:
    """Undoes 'unsubscribe'."""
    call.person.unsubscribed = False
    call.say("You can be invited, and I answer your mail.")


@command("forget ADDRESS", "forget <address>", "forget ann@example.net", changes=True)
def forget(call: Call, text: str) -> None:
    """Replies from that second address of yours will need your yes again."""
    address = normal(text.partition("<mailto:")[0].strip("<>"))
    alias = people.alias(call.tx.session, address, call.sender.address)
    if alias is None:
        raise Refusal(f"{address} is not a second address of yours.")
    call.tx.session.delete(alias)
    call.say(f"{address} no longer speaks for you.")
