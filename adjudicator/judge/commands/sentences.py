"""Reads commands that are asked for in a sentence, such as 'Could you pause the game, please?'.

A request around a properly spelt command is as sure as the command. Anything looser is a guess, and
a guess that would change something is only ever proposed.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta

from adjudicator import times
from adjudicator.engine.game import Refusal
from adjudicator.engine.language import courtesy, english
from adjudicator.engine.registry import all_games
from adjudicator.judge.commands import COMMANDS, club_sentences, grammar, hints
from adjudicator.judge.request import CommandCall

LONGEST = 300  # characters in a sentence

_ASKING = re.compile(
    r"(?:(?:and|also|so|ok|then|now|just|judge|please|pls|kindly|go ahead and|let me|let'?s"
    r"|(?:i|we)(?:'d| would)? (?:like|love|want|wish|need|have) to|(?:can|could|may) (?:i|we)"
    r"|(?:can|could|would|will) you)[,:]? )*",
    re.IGNORECASE,
)
_BETWEEN = re.compile(r",? (?:and then|and|then) |[,;] ", re.IGNORECASE)
_OF_THE_MAIL = ("game", "preview", "confirm", "signoff")  # these mean nothing inside a sentence
_SPAN = r"\d+ ?(?:more |extra )?(?:weeks?|days?|hours?|[dh])"
_SEND = r"(?:(?:re-?)?send|show|give|mail|have|see|get)(?: me)?(?: the| a| my)?(?: current| full)?"

_SAID = {
    "status": r"^whose (?:turn|go|move)\b|^who(?:'s| is) (?:next|up)\b|^is it my (?:turn|go|move)"
    rf"|^{_SEND} (?:status|position|board|hand|tiles|cards)\b"
    r"|^where (?:are we|do (?:we|things) stand)",
    "rules": rf"^{_SEND} rules\b|^what are the rules|^how (?:do (?:i|you|we)|to) play\b",
    "list": rf"^{_SEND} (?:list of )?(?:games|tables)\b"
    r"|^(?:what|which|any|are there any)(?: open)? (?:games|tables)\b",
    "help": r"^what are the commands|^how does this work|^(?:i need |some )help$",
    "resign": r"^(?:i )?(?:quit|give up|concede|drop out|resign)"
    r"(?: (?:from |of )?(?:the|this) game)?(?:$|,? because )",
    "join {}": r"^(?:count me in|sign me up|put me down) for (?:the )?([\w-]+)"
    r"|^join the ([\w-]+) (?:game|table)$|^join the (?:game|table) ([\w-]+)$",
    "back": r"^(?:i'm|i am) back (?:now|early|home)$",
    "set format text": r"\b(?:plain text|text only|no html)\b",
    "set reports mine": r"\b(?:too many|fewer|less) e?-?mails\b"
    r"|\bonly when it(?:'s| is) my (?:turn|go|move)",
    "extend {}": rf"^(?:extend|give) .*?\b({_SPAN})\b",
    "set address {}": r"^(?:change|update) my (?:e-?mail )?address to (\S+@\S+)$"
    r"|^my new (?:e-?mail )?address is (\S+@\S+)$",
    "erase my data": r"^(?:delete|erase|close|remove) (?:all )?my (?:account|details|data)\b",
    "export my data": rf"^{_SEND}(?: copy of)?(?: all)?(?: the| my)? data\b",
    "resume": r"^(?:unpause|restart the clocks?)\b",
    "pause": r"^(?:stop|freeze) the (?:clocks?|deadlines?)\b|^put (?:the game|it|us) on hold",
}
_GIFT = re.compile(r"give (\w+) \$([\d,]+)$", re.IGNORECASE)
_FOR = re.compile(
    r"\b(pause|away|on holiday)(?: the game|( all| league \S+))? for (\d+ (?:days?|weeks?))\b"
)
_LIKE_A_NAME = re.compile(r"[a-z][\w-]*[0-9]")
_RESUME_ON = re.compile(r"resume(?: the game|( all| league \S+))? (?:on |from )?(.+)")
_WHEN = re.compile(r"(?i)(?:for|from|on|until|till|in|next|after)\b.*(?:\d|week|day|month)|\d")
_REPLACE = re.compile(r"(?i)replace (\w+) (?:with|by) [^@]*?([\w.+-]+@[\w-]+(?:\.[\w-]+)+)\W*$")
_AWAY = re.compile(
    r"\b(?:away|on holiday|on vacation|off|offline|abroad|travell?ing)\b[^.]{0,30}?"
    r"\b(?:until|till|til|through) (?:\w+day,? )?(?:the )?(.*)"
)


@dataclass(frozen=True)
class Sentences:
    """A master or a table's creator `may_run_table`. `free_name` names a table for its creator."""

    names: grammar.Names
    today: date
    may_run_table: bool
    free_name: Callable[[], str]

    def read(self, sentence: str) -> tuple[list[CommandCall], bool]:
        """Return the commands that the sentence asks for, and whether that is sure."""
        if len(sentence) > LONGEST:
            return [], False
        text = courtesy.without(sentence).strip(" ,.!?:")
        parts = [_asked(part) for part in _BETWEEN.split(text)]
        for spellings in ([_asked(text)], [part for part in parts if part]):
            calls = [call for one in spellings if (call := self._call(one, sentence))]
            is_whole = calls and len(calls) == len(spellings)
            if is_whole and not self._leaves_name_out(sentence, " ".join(spellings)):
                return calls, "?" not in sentence
        for guess in () if hints.hint(_asked(text), self.names) else self._guesses(_asked(text)):
            if self._leaves_name_out(sentence, guess):
                continue
            if calls := [
                call for line in guess.split("\n") if (call := self._call(line, sentence))
            ]:
                return calls, False
        return [], False

    def _leaves_name_out(self, text: str, guess: str) -> bool:
        """Return whether a guess drops a name, and so would act on the wrong table.

        An example is 'extend spring by 2 days' in a reply about another table.
        """
        said, kept = (
            set(re.findall(r"[\w-]+", one.lower())) for one in (text, guess.split(" because ")[0])
        )
        is_for_table = guess.lower().startswith(("pause", "resume", "extend", "adjust"))
        return is_for_table and any(
            _LIKE_A_NAME.fullmatch(word) or self.names.is_elsewhere(word) for word in said - kept
        )

    def unmet(self, line: str, beside_orders: bool) -> Refusal | None:
        """Return the usage of a command that a line asks for, and that could not be read."""
        if why := hints.hint(_asked(line[:LONGEST]), self.names, beside_orders):
            return Refusal(why)
        if refusal := grammar.near_miss(line):
            return refusal
        words = set(re.findall(r"\w+", line[:LONGEST].lower())) if self.may_run_table else ()
        return next(
            (grammar.usage(c) for c in COMMANDS if c.who and not c.is_common and c.word in words),
            None,
        )

    def _call(self, line: str, typed: str) -> CommandCall | None:
        if (found := grammar.read(line, self.names)) is None:
            return None
        command = found[0]
        is_theirs = self.may_run_table or not command.who
        names_table = command.word in ("join", "watch", "archive") and found[1][0]
        if command.word in _OF_THE_MAIL or command.verbatim or not is_theirs:
            return None
        if names_table and not self.names.is_table(found[1][0].lower()):
            return None
        return CommandCall(line, typed, *found)

    def _guesses(self, typed: str) -> Iterator[str]:
        text = english.with_digits(typed.lower())
        if english.NEGATION.search(text.replace("no html", "")):
            return
        for line, pattern in _SAID.items():
            if found := re.search(pattern, text):
                said = next(filter(None, found.groups()), "")
                yield line.format(re.sub("(?:more|extra) ", "", said))
        if self.may_run_table and (found := _GIFT.match(typed)):
            yield f"adjust {found[1]} cash +{found[2]}"
        if self.may_run_table and (found := _REPLACE.match(typed)):
            yield f"replace {found[1]} with {found[2]}"
        with suppress(Refusal):
            yield from self._with_last_day(text)
        if found := _AWAY.search(text):
            yield from self._away(re.findall(r"[\w-]+", found[1]))
        if found := re.match(
            r"(?i)(?!pause (?:all|until|till)\b)(pause|resume)(?: the game)?,? (([\w-]*),? ?(.*))",
            typed,
        ):
            reason = found[4] if self.names.is_table(found[3].lower()) else found[2]
            if not _WHEN.match(reason):
                yield found[1].lower() + (f" because {reason}" if reason else "")
        if re.search(r"\bjoin\b", text):
            yield from (f"join {word}" for word in re.findall(r"[\w-]+", text)[:20])
        yield from club_sentences.guesses(text, self.names)
        if "league" not in text:
            yield from self._create(text)

    def _with_last_day(self, text: str) -> Iterator[str]:
        """Read the like of 'pause for a week' and 'resume on Monday'."""
        if found := _FOR.search(text):
            verb = f"pause{found[2] or ''}" if found[1] == "pause" else "away"
            yield f"{verb} until {self._spelt(self.today + times.duration(found[3]))}"
        elif found := _RESUME_ON.fullmatch(text):
            last = times.near_day(found[2], self.today) - timedelta(days=1)
            yield f"pause{found[1] or ''} until {self._spelt(last)}"

    def _away(self, words: list[str]) -> Iterator[str]:
        for end in range(min(len(words), 4), 0, -1):
            with suppress(Refusal):
                yield f"away until {self._spelt(times.near_day(' '.join(words[:end]), self.today))}"

    def _spelt(self, day: date) -> str:
        year = f" {day.year}" if (day - self.today).days not in range(330) else ""
        return f"{day.day} {times.MONTHS[day.month - 1].title()}{year}"

    def _create(self, text: str) -> Iterator[str]:
        kinds = [name for name in all_games() if re.search(rf"\b{name}\b", text)]
        if len(kinds) != 1 or not re.match(r"play|start|create|set up|open|try|(?:a )?new", text):
            return
        if re.match(rf"create (?!(?:an?|the|new|some) )\S+ {kinds[0]} (?!game|table)", text):
            return  # it is the command with a fault, and a guess would leave something out
        named = re.search(r"\b(?:called|named) \W?([\w-]+)", text)
        bots = re.search(r"\b(\d|an?|the) (?:bot|robot|computer|ai)", text)
        people = re.search(r"\b(\d)[ -](?:players?|people|of us)|\bfor (\d)\b", text)
        friends = re.search(r"\b(\d) (?:friends?|others|other people|colleagues)", text)
        invited = re.findall(r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+", text)
        count = (int(bots[1]) if bots[1].isdigit() else 1) if bots else 0
        words = ["create", named[1] if named else self.free_name(), kinds[0]]
        if people:
            words.append(f"players {people[1] or people[2]}")
        elif friends or invited:
            words.append(f"players {1 + count + (int(friends[1]) if friends else len(invited))}")
        if count:
            words.append(f"bots {count}")
        words += re.findall(r"[\w-]+=\S+", text)
        if "classic" in text and "rules" in all_games()[kinds[0]].info.options.names():
            words.append("rules=classic")
        yield " ".join(words) + (f"\ninvite {', '.join(invited)}" if invited else "")


def _asked(text: str) -> str:
    found = _ASKING.match(text := text.strip(" ,"))
    return text[found.end() if found else 0 :]
