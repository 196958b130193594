"""Talk between the players, in which only nicknames are shown; to the master; and to oneself."""

import re

from adjudicator.engine.game import Refusal
from adjudicator.engine.words import closest, listed
from adjudicator.judge import admission
from adjudicator.judge.commands.registry import Call, command, table_command
from adjudicator.judge.tables.table import Table
from adjudicator.mail.keys import without_keys
from adjudicator.notices import MASTER, Alert, News
from adjudicator.notices.asking import Passed
from adjudicator.store import people
from adjudicator.store.tables import PressRow, SeatRow

LONGEST_TEXT = 5000
LONGEST_NOTE, MOST_NOTES = 500, 20


def left_out(text: str | None) -> str:
    """Return a warning for a text that runs to the end of its mail."""
    warning = " It is just as above: quoted lines, and all under a line of '--', are left out."
    return warning if "\n" in (text or "") else ""


def spoken(text: str | None) -> list[str]:
    """Return the lines to pass on. A key that was pasted in would lend its owner's move."""
    if not (text and text.strip()):
        raise Refusal("There is no text to pass on.")
    if len(text) > LONGEST_TEXT:
        raise Refusal(f"That has {len(text):,} characters, and I pass on at most {LONGEST_TEXT:,}.")
    return without_keys(text).strip().split("\n")


def answer_to(writer: str, text: str) -> str:
    """Return the command that sends the text to the `writer` of some `News`."""
    if writer == MASTER:
        return f"write to master: {text}"
    return f"press to {writer}\n{text}\nendpress"


@table_command("say: TEXT", "say : <rest>", "say: Well played, Bob!", verbatim=True)
def say(call: Call, text: str) -> None:
    """Tells the whole table, its watchers and the archive."""
    press.run(call, None, text)


@table_command(
    "note: TEXT", "note : <rest>", "note: Merge Tower once I lead it.", "note: clear", verbatim=True
)
def note(call: Call, text: str) -> None:
    """Keeps a private note, which comes back in your own prompts. 'note: clear' drops them all."""
    table, seat = call.playing()
    if text.strip(" .").lower() == "clear":
        seat.diary = []
        return call.say("Your notes are cleared.")
    if len(text) > LONGEST_NOTE:
        raise Refusal(f"That has {len(text):,} characters, and a note has at most {LONGEST_NOTE}.")
    if len(seat.diary) >= MOST_NOTES:
        call.say(f"I keep {MOST_NOTES} notes, so I have dropped your oldest.")
    entry = f"Turn {call.first_turn or table.position.turn}: {' '.join(spoken(text))}"
    seat.diary = [*seat.diary, entry][-MOST_NOTES:]
    return call.say("I have kept your note. Nobody else sees it.")


@table_command(
    "press [to NICK]", None, "press to Bob\nShall we merge Tower?\nendpress", verbatim=True
)
def press(call: Call, to: str | None, text: str) -> None:
    """Passes on the lines up to 'endpress': to the whole table, or in private to those named."""
    table, seat = call.seated()
    lines, allowed = spoken(text), table.options.press
    admission.check_not_muted(call.tx, call.sender.address)
    _check_bounds(table, to, lines)
    persons = people.preferences(
        call.tx.session, [one.address for one in table.readers if one.address]
    )
    own = persons[call.sender.address].id
    willing = [address for address, person in persons.items() if own not in person.blocked]
    readers = {reader.nick: reader for reader in _readers(table, to)}
    if allowed == "none" or (readers and allowed == "public"):
        raise Refusal(f"This table allows {'no' if allowed == 'none' else 'only public'} press.")
    for reader in readers.values():
        if reader.address is None:
            raise Refusal(f"{reader.nick} is a bot, and reads no press.")
        if reader.address not in willing:
            raise Refusal(f"{reader.nick} takes no press from you.")
        heading = f"{seat.nick} writes in private to {listed(readers)}:"
        call.tx.tell(reader.address, table, News(heading, lines, writer=seat.nick))
    if not readers:
        news = News(f"{seat.nick} says:", lines, when="report")
        for address in (one for one in willing if one != seat.address):
            call.tx.tell(address, table, news)
        row = PressRow(
            game_id=table.row.id,
            nick=seat.nick,
            person_id=own,
            text="\n".join(lines),
            turn=call.first_turn or (table.position.turn if table.started else 0),
            at=call.tx.now,
        )
        call.tx.session.add(row)
    whom = (
        f"{listed(readers)} alone" if readers else "the whole table, its watchers and the archive"
    )
    call.would(f"I pass your words to {whom}.")
    call.say(f"I have passed that on to {listed(readers) or 'the table'}.")
    if not readers and any(persons[one].reports != "all" for one in willing if one != seat.address):
        call.say("Those who get only their own prompts will read it in their next mail.")


def _readers(table: Table, to: str | None) -> list[SeatRow]:
    """Return the seats named, or none for the whole table. A player's own name comes first."""
    seats = {seat.nick.casefold(): seat for seat in table.seats}
    names = re.split(r" ?, ?(?:and )?| and ", to or "")
    if to and to.casefold() in seats:
        if len(names) > 1 and all(name.casefold() in seats for name in names):
            raise Refusal(
                f"'{to}' is one player's name, and also names several. Write to each of those in a "
                "press of its own; for that one player, ask the game master."
            )
        return [seats[to.casefold()]]
    return [] if (to or "all").lower() in ("all", "everyone") else [*map(table.seat_named, names)]


def _check_bounds(table: Table, to: str | None, lines: list[str]) -> None:
    """Refuse press with a line that looks like a badly written beginning or end."""
    nicks = "|".join(re.escape(seat.nick) for seat in table.seats)
    if not to and (
        found := re.match(rf"(?:private(?:ly)? )?to ({nicks})(?:[:,]|$)", lines[0], re.I)
    ):
        raise Refusal(
            f"That would go to the whole table. For private press, begin with 'press to "
            f"{found[1]}' on one line."
        )
    start = re.compile(rf"\W*(?:(?:pres+|whisper)(?: to)?|say to) (?:{nicks})\s*(?:[:,]|$)", re.I)
    for line in lines:
        word = re.sub(r"\W|\bof\b|\bthe\b", "", line[:20].lower())
        is_end = word.startswith("e") and closest(word, ["endpress"], 0.9)
        heading = re.match(rf"\W*(?:to|for) ({nicks})\s*:", line, re.I)
        is_for_another = to and heading and heading[1].casefold() not in to.casefold()
        if start.match(line) or is_end or is_for_another:
            raise Refusal(
                f"I cannot tell whether '{line[:60]}' is part of this press. End each press with "
                "the line 'endpress', and begin the next with a line such as 'press to Bob'."
            )


@command(
    "write to master: TEXT",
    "write to [the] (master|game master|gm|organiser|organizer) : [<rest>]",
    "write to master: I think that my move came in time.",
    changes=True,
    verbatim=True,
)
def to_master(call: Call, text: str | None) -> None:
    """Passes your words to the game master, who can answer, and to nobody else."""
    tx, address, lines = call.tx, call.sender.address, spoken(text)
    seat = call.table.seat_of(address) if call.table else None
    table = call.table if seat else None
    if not (masters := [one for one in tx.masters_of(table) if one != address]):
        raise Refusal("There is no other game master here, to whom I could pass that on.")
    name = seat.nick if seat else tx.person(address).name or address
    for master in masters:
        tx.tell(master, table, Alert("master"), Passed(name, lines))
    playing = [one.nick for one in table.seats if one.address in masters] if table else []
    also = f" The game master plays {playing[0]} in this game." if playing else ""
    call.would(f"I pass that to the game master, and to nobody else.{also}")
    call.say("I have passed that to the game master, who can answer you through me.")
