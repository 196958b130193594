"""Finds the members, dates, periods and other pieces in a sentence, by their type."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from adjudicator import times
from adjudicator.engine.game import Refusal
from adjudicator.engine.language import english
from adjudicator.engine.language.dictionary import Language
from adjudicator.engine.registry import all_games
from adjudicator.judge.asking.matcher import Matcher

_NUMBERS = {word: number for word, number in english.NUMBERS.items() if " " not in word}
_COUNTS = _NUMBERS | {
    "a": "1",
    "an": "1",
    "another": "1",
    "next": "1",
    "few": "3",
    "fourteen": "14",
}
_COUNT = "|".join([r"\d{1,4}", *sorted(_COUNTS, key=len, reverse=True)])
_MONTH = "(?:" + "|".join(f"{one[:3]}(?:{one[3:]}|t)?" for one in times.MONTHS) + r")\b"
_WEEKDAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?<=[nl] )(?:mon|tues?|wed|thu(?:rs)?|fri)"
_DAY, _YEAR = r"\d\d?(?:st|nd|rd|th)?\b", r"(?:,? 20\d\d)?"
_DATE = (
    rf"\d{{4}}-\d\d?-\d\d?|{_DAY}\.?(?: of)? {_MONTH}{_YEAR}|{_MONTH}(?: the)? {_DAY}{_YEAR}"
    r"|\d\d?(?:st|nd|rd|th)(?! (?:turn|round|place|tile|step|move|largest|chain))"
)
_PATTERNS = {
    "ADDRESS": r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+",
    "OPTION": r"""\w+=(?:"[^"]*"|[^\s,]*[^\s,.])|[a-z]+_[a-z_]+""",
    "NAME": r"(?:(?<=called )(?<!be called )|(?<=named )|(?<=call it )|(?<=name it ))\W?[\w-]+"
    r"|[a-z]+-r\d+t\d+",
    "DATE": rf"(?:(?:{_WEEKDAY}),? )?(?:the )?(?:{_DATE})|(?:next |this )?(?:{_WEEKDAY})|tomorrow"
    r"|end of (?:the |this )?(?:week|month)|(?<=[le] )next week",
    "PERIOD": rf"(?:{_COUNT})(?: of)?[ -]?(?:more |extra |further |full )?"
    r"(?:months?|fortnight|weeks?|days?|hours?|hrs?|min(?:ute)?s?|(?<=\d)[wdh])",
    "MONEY": r"[$£] ?\d[\d,]*|\d[\d,]* (?:dollars|bucks)",
}
_RANGE = re.compile(
    rf"(?i)\b({_DAY})( ?[-\u2013] ?| to | and | until )(?:the )?({_DAY})(?: of)? ({_MONTH})"
)
_WHOLE_WEEK = re.compile(r"(?i)\b(away|off|holiday|vacation|absent|gone) (?:all |for )?next week")
_NO_NUMBER = re.compile(r"(?i)(?:(?<=this)|(?<=that)|(?<=which)|(?<= in)) one\b")
_LEADS_TO_A_DAY = re.compile(
    r"(?i)\b(?:until|till?|through|thru|(?<!in )on|by|before|after|back) $"
)
_IS_ABOUT_TIME = re.compile(r"(?i)exten|deadline|time|clock|pause|grace|\b(?:more|per|away)\b")
_FIRST_WORDS = ("will", "may", "mark", "grant", "bill")
_TITLED = re.compile(r"(?<!\w)[^\W_]+(?:-[^\W_]+)*")


class Word(NamedTuple):
    """An ordinary word, or with a `kind` a piece, whose `value` is spelt as a command takes it."""

    value: str
    kind: str = ""
    typed: str = ""

    @property
    def is_of_game(self) -> bool:
        return self.kind not in ("", "NUMBER", "GAME", "MEMBER", "TABLE", "LEAGUE", *_PATTERNS)


Parts = list[str | Word]


@dataclass(frozen=True)
class Finder:
    """`names` has the members, tables and leagues that the mail may name, by their lower case."""

    matcher: Matcher
    names: Mapping[str, Word]
    languages: list[Language]
    today: date

    def words(self, sentence: str) -> list[Word]:
        monday = self.today + timedelta(days=7 - self.today.weekday())
        text = _WHOLE_WEEK.sub(rf"\1 from {monday} to {monday + timedelta(days=6)}", sentence)
        parts: Parts = [_RANGE.sub(r"\1 \4 to \3 \4", _NO_NUMBER.sub("", text))]
        for kind, pattern in _PATTERNS.items():
            parts = _cut(
                parts, rf"(?<!\w)(?:{pattern})(?!\w)", partial(self._piece, kind, sentence)
            )
        titles = {one.info.title.lower(): name for name, one in all_games().items()}
        names = {text: Word(name, "GAME") for text, name in titles.items()} | dict(self.names)
        names |= {name: Word(name, "GAME") for name in all_games()}
        known = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
        pattern = rf"(?<![\w-])(?:{known})(?:(?![\w-])|(?=s\b))s?"
        parts = _cut(parts, pattern, lambda found: self._named(found, names))
        return [
            word
            for part in parts
            for word in ([part] if isinstance(part, Word) else self._of_the_game(part))
        ]

    def terms(self, words: list[Word]) -> list[str]:
        """Return what the matcher is to rank: each word's term, and each piece's placeholder."""
        texts, terms, at = [one.kind or one.value for one in words], list[str](), 0
        while at < len(words):
            length, plainer = self.matcher.plainer(texts[at:])
            terms += map(self.matcher.term, plainer) if length else [self.term(words[at])]
            at += length or 1
        return [term for term in terms if term]

    def term(self, word: Word) -> str:
        is_ordinary = word.is_of_game and self.matcher.knows(text := word.value.lower())
        return self.matcher.term(text if is_ordinary else word.kind or word.value)

    def _piece(self, kind: str, sentence: str, found: re.Match[str]) -> Word | None:
        typed, text = found[0], found[0].lower()
        if kind == "DATE":
            is_day = _LEADS_TO_A_DAY.search(found.string[: found.start()])
            with suppress(Refusal):
                if is_day or text not in self.names:
                    return Word(self._day(text).isoformat(), kind, typed)
            return None
        if kind == "PERIOD":
            is_tile = self._of_the_game(text)[0].kind not in ("", "NUMBER")
            if is_tile and not (typed.islower() and _IS_ABOUT_TIME.search(sentence)):
                return None
            return Word(_period(text), kind, typed)
        if kind == "NAME" and text in self.names and self.names[text].kind != "MEMBER":
            return None
        if kind == "OPTION" and "=" not in text:
            return Word(f"{text}=true", kind, typed)
        if kind == "MONEY":
            return Word(re.sub(r"\D", "", text), kind, typed)
        return Word(typed if kind == "OPTION" else text.strip("\"'\u201c\u2018"), kind, typed)

    def _day(self, text: str) -> date:
        today = self.today
        if text.endswith("month"):
            return (today.replace(day=28) + timedelta(days=4)).replace(day=1) - timedelta(days=1)
        if text.endswith("week"):
            return times.near_day("monday" if "next" in text else "sunday", today)
        text = re.sub(r"^\w+day,? |\b(?:the|next|this) ", "", text)
        return times.near_day(text, today)

    def _named(self, found: re.Match[str], names: Mapping[str, Word]) -> Word | None:
        """Take a name that is also an ordinary word for a member's only if it has a capital."""
        typed, text = found[0], found[0].lower()
        word = names.get(text) or names.get(text.removesuffix("s"))
        if word and word.kind == "MEMBER" and self.matcher.knows(text):
            is_first = not found.string[: found.start()].strip()
            if typed.islower() or text not in names or (is_first and text in _FIRST_WORDS):
                return None
        return word and word._replace(typed=typed)

    def _of_the_game(self, text: str) -> list[Word]:
        text = re.sub(r"(?<=\d),(?=\d{3})", "", text.lower()).replace("n't", " not")
        for language in self.languages:
            tokens = language.with_pieces(text, self.matcher.knows)
            if any(token.is_piece for token in tokens):
                return [
                    Word(one.word, one.kind.upper(), one.word) if one.is_piece else _plain(one.word)
                    for one in tokens
                ]
        return [_plain(word) for word in re.findall(r"[^\W_]+", text)]


def games_named(text: str) -> list[str]:
    return [name for name in all_games() if re.search(rf"(?i)(?<![\w$]){name}\b", text)]


def candidates(text: str) -> set[str]:
    """Return the words and pairs of words that could be the name of a member, table or league."""
    words = _TITLED.findall(text.casefold())[:200]
    pairs = (f"{one} {other}" for one, other in pairwise(words))
    return {*words, *pairs, *(word.removesuffix("s") for word in words)}


def _plain(word: str) -> Word:
    number = _NUMBERS.get(word, word).lstrip("+#")
    return Word(number, "NUMBER", word) if number.isdecimal() and len(number) < 9 else Word(word)


def _period(text: str) -> str:
    found = re.fullmatch(rf"({_COUNT})(?: of)?[ -]?(?:\w+ )?([a-z]+)", text)
    assert found
    count, unit = int(_COUNTS.get(found[1], found[1])), found[2]
    days = 30 if unit.startswith("mo") else {"f": 14, "w": 7}.get(unit[0])
    return f"{count * days}d" if days else f"{count}{unit[0]}"


def _cut(parts: Parts, pattern: str, piece: Callable[[re.Match[str]], Word | None]) -> Parts:
    """Return the parts with the pieces that the pattern finds cut out of their text."""
    result: Parts = []
    for part in parts:
        at = 0
        for found in re.finditer(pattern, part, re.I) if isinstance(part, str) else ():
            if word := piece(found):
                result += [found.string[at : found.start()], word]
                at = found.end()
        result.append(part[at:] if isinstance(part, str) else part)
    return result
