"""Reads a line as a command, by the commands' own patterns."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from adjudicator.engine import Form, Grammar, OneOf, Refusal, Text, number
from adjudicator.engine.language.patterns import Piece
from adjudicator.judge.commands import COMMANDS
from adjudicator.judge.commands.registry import Command
from adjudicator.judge.commands.settings import SETTINGS

Found = tuple[Command, tuple[Any, ...]]


@dataclass(frozen=True)
class Names:
    """Tells a command from chatter that looks like it, as in 'join us' or 'block party'."""

    is_table: Callable[[str], bool] = lambda _: False
    """A league counts as a table."""
    is_member: Callable[[str], bool] = lambda _: False
    is_of_master: bool = False
    """The mail is from a master of the club, whose 'ban Bobb' is no chatter."""
    is_elsewhere: Callable[[str], bool] = lambda _: False
    """It is the name of a league, or of another table than the one that the mail answers."""


NO_NAMES, ANY_NAME = Names(), Names(lambda _: True, lambda _: True)


def _one_of(*words: str) -> OneOf:
    return OneOf({word: word for word in words})


_DATE = (
    r"[0-9]{4}-[0-9-]+|(?:[0-9]{1,2}\w{0,2}\.? (?:of )?[a-z]{3,9}|[a-z]{3,9} [0-9]{1,2}\w{0,2})"
    r"(?:,? [0-9]{4})?"
)
PIECES: dict[str, Piece] = {
    "word": Text(r"\w+"),
    "name": Text(r"\S+"),
    "text": Text(r".+"),
    "rest": Text(r".+", to_end=True),
    "number": number(),
    "nick": Text(r"[^:]+"),
    "address": Text(r"[^\s@]+@\S+"),
    "addresses": Text(r"[^@]*@.*", to_end=True),
    "newcomer": Text(r"[^\s@]+@\S+|bot|next"),
    "substitute": Text(r"(?!(?:a )?(?:bot|next)\b)[^\s,:@]+(?: [^\s,:@]+){0,2}?"),
    "duration": Text(r"[0-9].*"),
    "adjustment": Text(r"\S+ .+"),
    "settings": Text(SETTINGS, to_end=True),
    "member": Text(r"[^\s,:]+(?: [^\s,:]+){0,3}"),
    "guests": Text(r"[^=]+"),
    "target": Text(r"[\w-]+"),
    "points": Text(r"[+-]?[0-9]{1,4}(?:\.[0-9]{1,2})?"),
    "apart": OneOf({"apart": True, "together": False}),
    "list": _one_of("members", "results"),
    "switch": OneOf({"auto": True, "automatic": True, "on": True, "off": False, "manual": False}),
    "day": Text(_DATE),
    "until": Text(rf"{_DATE}|tomorrow|[a-z]{{3,6}}day|the [0-9]{{1,2}}[a-z]{{2}}"),
    "orders": _one_of("standing", "all", "held"),
    "reports": _one_of("all", "mine", "daily"),
    "chat": _one_of("ask", "ignore"),
    "format": _one_of("text", "html"),
    "house_rules": OneOf({"house rules": "house"}),
    "reshuffle": _one_of("reshuffle"),
}


def _found(command: Command, *arguments: Any) -> Found:
    return command, arguments


def _grammar(verbatim: bool) -> Grammar[Found]:
    chosen = (one for one in COMMANDS if one.verbatim == verbatim)
    forms = (Form(one.pattern, partial(_found, one)) for one in chosen if one.pattern)
    return Grammar(*forms, pieces=PIECES)


_PLAIN, _SPEECH = _grammar(verbatim=False), _grammar(verbatim=True)


def read(text: str, names: Names) -> Found | None:
    if (found := _PLAIN.exactly(text) or read_speech(text)) is None:
        return None
    command, arguments = found
    first = str(arguments[0]).lower() if arguments else ""
    if command.names_known and not (command.who and names.is_of_master):
        return found if names.is_table(first) or names.is_member(first) else None
    return None if first in command.chatter and not names.is_table(first) else found


def read_speech(text: str) -> Found | None:
    """Read one of the commands whose text keeps its punctuation, and may be of any length."""
    return _SPEECH.exactly(text) if ":" in text[:50] else None


def usage(command: Command) -> Refusal:
    why, example = f"The command is '{command.usage}', alone on its line", command.examples[0]
    return Refusal(why + (f", as in '{example}'." if " " in example else "."))
