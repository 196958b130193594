"""Finds a command's arguments in a sentence. Each slot of a heading has its way to do so."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from adjudicator import times
from adjudicator.engine.game import Refusal
from adjudicator.engine.language import courtesy
from adjudicator.engine.registry import all_games
from adjudicator.engine.words import listed
from adjudicator.judge.asking import options, speech
from adjudicator.judge.asking.asker import Asker
from adjudicator.judge.asking.pieces import Finder, Word

_FROM = r"\b(?:from|starting|beginning|leav(?:e|ing))(?: on)?"
_BECAUSE = re.compile(r"(?i)\bbecause (.+?)\W*$")
_GROUND = re.compile(r"(?i).*\b(?:for|since|due to) (?!the (?:league|season))(.+?)\W*$")
_NICK = re.compile(
    r"(?i:(?:calls?|rename) me|be called|(?:name|nick\w*|handle|pseudonym)(?: \w+){0,3}? "
    r"(?:to be|to|is|be)"
    r"|(?:name|handle)(?= [A-Z]|:):?|go by|(?<!such )as|should be|make it|be just|it's|use|is)"
    r" (?:just )?[\"'\u201c]?((?!I\b)[^\W\d_][\w.-]*(?: (?!I\b)[A-Z][\w.-]*)*)"
)
_TITLE = re.compile(r"(?i)\b([\w-]+)(?= (?:\w+ )?(?:league|season))|\b(?:league|name):? ([\w-]+)")
_ZONES = {
    **{"eastern": "et", "est": "et", "pacific": "pt", "california": "pt", "central": "chicago"},
    **{"mountain": "denver", "british": "uk", "england": "uk", "scotland": "uk", "irish": "dublin"},
    **{"ireland": "dublin", "germany": "berlin", "german": "berlin", "france": "paris"},
    **{"spain": "madrid", "italy": "rome", "india": "kolkata", "zealand": "auckland"},
    **{"european": "cest", "seattle": "pt", "francisco": "pt", "boston": "et", "texas": "chicago"},
}


@dataclass
class Sentence:
    """A sentence, with the pieces that no slot has taken yet. Those of its `mail` come last."""

    text: str
    words: list[Word]
    mail: str
    asker: Asker
    finder: Finder
    unused: list[Word] = field(default_factory=list)

    @cached_property
    def terms(self) -> set[str]:
        return set(self.finder.terms(self.words))

    def take(self, *kinds: str) -> str | None:
        """Return the first piece of one of those kinds, which is then used."""
        for word in self.unused:
            if word.kind in kinds:
                self.unused = [one for one in self.unused if one[:2] != word[:2]]
                return word.value
        return None

    def take_all(self, *kinds: str) -> list[str]:
        return list(iter(lambda: self.take(*kinds), None))

    def has(self, *words: str) -> bool:
        return not self.terms.isdisjoint(map(self.finder.matcher.term, words))

    def has_all(self, words: Sequence[str]) -> bool:
        return all(map(self.has, words))

    def number_after(self, *words: str) -> str | None:
        for before, word in pairwise(self.words):
            if word.kind == "NUMBER" and before.value in words and word in self.unused:
                self.unused.remove(word)
                return word.value
        return None


class Slot(NamedTuple):
    """`question` asks for it, and `usual` stands in for it. If it `is_free`, any text will do."""

    question: str
    find: Callable[[Sentence], str | None]
    usual: Callable[[Sentence], str | None] = lambda said: None
    is_free: bool = False


def _day(said: Sentence, days_before: int = 0) -> str | None:
    today = said.asker.today
    if found := said.take("DATE"):
        day = date.fromisoformat(found)
    elif found := said.take("PERIOD"):
        first = next((one.value for one in said.words if one.kind == "DATE"), None)
        day = (date.fromisoformat(first) if first else today) + times.duration(found)
    else:
        return None
    day -= timedelta(days=days_before)
    year = "" if (day - today).days in range(-31, 330) else f" {day.year}"
    return f"{day.day} {times.MONTHS[day.month - 1].title()}{year}"


def _first_day(said: Sentence) -> str | None:
    """Return the day on which something begins, if it is not the only one and so the last."""
    spans = [one for one in said.unused if one.kind in ("DATE", "PERIOD")]
    days = [one for one in spans if one.kind == "DATE"]
    is_start = days and re.search(rf"(?i){_FROM} {re.escape(days[0].typed)}", said.mail)
    return _day(said) if len(days) > 1 or is_start else None


def _league(said: Sentence) -> str | None:
    is_meant = said.has("LEAGUE")
    return said.take("LEAGUE") or (said.asker.only("LEAGUE") or "LEAGUE" if is_meant else None)


def _place(said: Sentence) -> str | None:
    place = said.take("TABLE") or _league(said)
    return None if place == "LEAGUE" else place


def _name(said: Sentence) -> str | None:
    """Return the name of a new table, as in 'called duel', or before the game in 'create duel'."""
    first, *rest = said.words[:3] or [Word("")]
    if first.value in ("create", "host") and [one.kind for one in rest] == ["", "GAME"]:
        return said.take("NAME") if said.finder.matcher.knows(rest[0].value) else rest[0].value
    return said.take("NAME")


def _title(said: Sentence) -> str | None:
    """Return the name of a new league, as in 'a winter league' or 'new league: winter'."""
    named = (word for found in _TITLE.finditer(said.text) for word in found.groups() if word)
    new = (word for word in map(str.lower, named) if word not in all_games())
    unknown = (word for word in new if word.isalnum() and not said.finder.matcher.knows(word))
    return said.take("NAME") or next(unknown, None)


def _nick(said: Sentence) -> str | None:
    for found in _NICK.finditer(courtesy.without(said.text)):
        if not (found[1].islower() and said.finder.matcher.knows(found[1])):
            said.take_all("MEMBER", "NAME")
            return found[1].rstrip(".")
    return None


def _zone(said: Sentence) -> str | None:
    words = re.findall(r"[\w/+]+", re.sub(r"(?i)\b(?:not|in|out) (?:utc|gmt)", "", said.mail[:300]))
    pairs = [f"{one} {other}" for one, other in pairwise(words)]
    zones = []
    for text in map(str.lower, (*pairs, *reversed(words))):
        with suppress(Refusal):
            zones.append(times.zone_named(_ZONES.get(text, text)))
    return next((zone for zone in zones if "/" in zone), next(iter(zones), None))


def _order(said: Sentence) -> str | None:
    if not (game := said.asker.game):
        return None
    language = said.asker.language_for(game)
    text = re.sub(r"(?i)\b(?:step|turn|move|number) \d+|\bnot \w+|\bbecause .*", " ", said.mail)
    for verb in ("", *sorted(language.grammar.verbs, key=lambda one: one != "play")):
        if orders := language.orders_in(f"{verb} {text}"):
            said.unused = [one for one in said.unused if not one.is_of_game]
            return "; ".join(map(str, orders))
    return None


def _step(said: Sentence) -> str | None:
    if turn := said.number_after("turn"):
        return f"turn {turn}"
    position = said.asker.position
    if said.has("last") and position and (name := said.take("MEMBER")) in position.setup.players:
        turns = [one.turn for one in position.steps if one.seat == position.seat_of(name)]
        return f"turn {turns[-1]}" if turns else None
    return said.number_after("step", "move", "number") or said.take("NUMBER")


def _holding(said: Sentence) -> str | None:
    """Return the piece that a master adjusts, or else what the game's first example has."""
    corrections = said.asker.position.game.corrections if said.asker.position else None
    usual = corrections.examples[0].split()[0] if corrections and corrections.examples else None
    return said.take(*(one.kind for one in said.unused if one.is_of_game)) or usual


def _newcomer(said: Sentence) -> str | None:
    if found := said.take("ADDRESS", "MEMBER"):
        return found
    return "bot" if said.has("bot") else "next" if said.has("substitute", "list", "next") else None


def _seated(said: Sentence) -> str | None:
    """Return the member, and of several the one who has a seat here."""
    players = said.asker.position.setup.players if said.asker.position else ()
    said.unused.sort(key=lambda one: one.kind == "MEMBER" and one.value not in players)
    return said.take("MEMBER")


def _joined(*kinds: str) -> Callable[[Sentence], str | None]:
    return lambda said: ", ".join(said.take_all(*kinds)) or None


def _placings(said: Sentence) -> str | None:
    """Return the members in the order named, each with the number that follows, if any."""
    text = ""
    for word in (one for one in said.words if one.kind in ("MEMBER", "MONEY", "NUMBER")):
        text += f", {word.value}" if word.kind == "MEMBER" else f" {word.value}"
    said.take_all("MEMBER", "MONEY", "NUMBER")
    return text[2:] if text.startswith(",") else None


def _reason(said: Sentence) -> str | None:
    return found[1] if (found := _BECAUSE.search(said.text)) else None


def _ground(said: Sentence) -> str | None:
    """Return the like of 'slow play' after a last 'for', where a command must have a reason."""
    found = _GROUND.match(said.text)
    is_plain = found and not any(one.kind for one in said.finder.words(found[1])[:1])
    return found[1] if found and is_plain else None


def _game(said: Sentence) -> str | None:
    return said.asker.game or (next(iter(all_games())) if len(all_games()) == 1 else None)


def _options(said: Sentence) -> str | None:
    return options.spelt(said.finder, said.unused, said.mail) or None


def _new_options(said: Sentence) -> str | None:
    """Return a new table's or league's options. A table has a seat for each friend named."""
    friends = {one.value for one in said.unused if one.kind in ("ADDRESS", "MEMBER")}
    friends -= {said.asker.name}
    count = 0 if said.has("LEAGUE") else len(friends)
    return options.spelt(said.finder, said.unused, said.mail, count) or None


SLOTS = {
    "ADDRESS": Slot("What is the address?", lambda said: said.take("ADDRESS")),
    "ADDRESSES": Slot("What is the mail address to write to?", _joined("ADDRESS")),
    "AMOUNT": Slot("How much?", lambda said: said.take("MONEY") or said.take("NUMBER")),
    "CHANGES": Slot("What is to change, such as the time for a move?", _options),
    "DATE": Slot("Which day do you mean?", _day),
    "EVE": Slot("On which day does it go on?", lambda said: _day(said, days_before=1)),
    "FIRST": Slot("From which day?", _first_day),
    "GAME": Slot("Which game: {games}?", lambda said: said.take("GAME"), _game),
    "GUESTS": Slot("Who plays?", _joined("MEMBER", "ADDRESS")),
    "HOLDING": Slot("What is to be adjusted?", _holding),
    "LEAGUE": Slot("Which league?", _league, lambda said: said.asker.only("LEAGUE"), True),
    "MAIL": Slot("What shall I pass on?", lambda said: None, lambda said: said.mail, True),
    "MEMBER": Slot("Whom do you mean?", _seated, is_free=True),
    "MEMBERS": Slot("Whom do you mean?", _joined("MEMBER", "ADDRESS"), is_free=True),
    "NAME": Slot("", _name, lambda said: said.asker.only("NAME")),
    "NEWCOMER": Slot(
        "Who takes over: a member, an address, a bot, or the next reserve?", _newcomer
    ),
    "NICK": Slot("What name would you like?", _nick, is_free=True),
    "NUMBER": Slot("Which number?", lambda said: said.take("NUMBER")),
    "ORDER": Slot("What is the order?", _order, is_free=True),
    "PERIOD": Slot("By how long?", lambda said: said.take("PERIOD")),
    "PLACE": Slot("Which table or league?", _place, lambda said: said.asker.only("PLACE"), True),
    "PLACINGS": Slot("Who played, with which scores?", _placings, is_free=True),
    "REASON": Slot("Why?", _reason, _ground, True),
    "SETTINGS": Slot("", _new_options, lambda said: ""),
    "STEP": Slot("Which turn or step?", _step),
    "TABLE": Slot("Which table?", lambda said: said.take("TABLE"), lambda s: s.asker.table, True),
    "TEXT": Slot("What shall I write?", lambda said: None, lambda s: speech.text_of(s.mail), True),
    "TITLE": Slot("What is the league to be called?", _title, is_free=True),
    "TURN": Slot(
        "Which turn?",
        lambda said: said.number_after("turn"),
        lambda said: str(said.asker.position.turn) if said.asker.position else None,
    ),
    "ZONE": Slot("Which city's time is yours?", _zone, is_free=True),
}


def find(name: str, said: Sentence) -> str | None:
    """Return what the sentence says for a slot. A game's own piece is found by its kind."""
    with suppress(Refusal):
        return SLOTS[name].find(said) if name in SLOTS else said.take(name)
    return None


def question(name: str) -> str:
    titles = listed((game.info.title for game in all_games().values()), "or")
    return SLOTS[name].question.format(games=titles) if name in SLOTS else f"Which {name.lower()}?"
