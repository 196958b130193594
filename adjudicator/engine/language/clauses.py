"""Cuts free text into clauses at its punctuation, and looks each word up."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import filterfalse
from typing import NamedTuple

from adjudicator.engine.game import Order
from adjudicator.engine.language import courtesy, english, frame, proper_parts
from adjudicator.engine.language.dictionary import (
    KEYWORD,
    LINK,
    NUMBER,
    PLAYER,
    UNKNOWN,
    Language,
    Part,
    Token,
    is_word,
)
from adjudicator.engine.language.frame import Line, Writer

MOST_CHARACTERS = 6000  # of free text; what lies past this is left out unread
WRAPPED = 55  # characters, beyond which a line may have been broken by a mail program

_CLAUSE_END = re.compile(
    rf"{english.SENTENCE_END.pattern}|\.\.+| -+ |(?<!\w)[(\[]"
    r"|,(?![0-9]{3}| [0-9](?:,| and [0-9])| not \w)|[;:)\]|\u2026\u2013\u2014]"
)
_APOLOGY = re.compile(r"(?i)\b(?:sorry|soz)\b[ ,]*|(?:^|(?<=\w ))\* ?(?=\w[^*]*$)")
_NEVER_LAST = frozenset(english.listing("and, the, a, an, for, of, my, with, or, both"))


class Mark(Enum):
    """Stands before words that change the orders above them."""

    CORRECTION = auto()
    RETRACTION = auto()


CORRECTION, RETRACTION = Mark


class Passage(NamedTuple):
    """A line of free text, or the lines at several `places` if a sentence runs through them."""

    text: str
    places: tuple[int, ...]
    digest: str


@dataclass(frozen=True, eq=False)
class Clause:
    """`tokens` are its words, without courtesy and fillers."""

    text: str
    tokens: Sequence[Token]
    passage: Passage
    is_doubtful: bool = False
    """It is part of a question or an afterthought, so even known words are only a guess."""
    names_other: bool = False

    @property
    def known(self) -> list[Token]:
        return [token for token in self.tokens if token.kind != UNKNOWN]

    @property
    def unknown(self) -> int:
        return len(self.tokens) - len(self.known)

    @property
    def words(self) -> set[str]:
        return {token.word for token in self.tokens}

    @property
    def pieces(self) -> set[str]:
        return {token.word for token in self.tokens if token.is_piece}

    @property
    def is_exact(self) -> bool:
        """Whether each word is known and spelt rightly."""
        return not (self.unknown or self.is_doubtful or any(t.is_guess for t in self.tokens))

    @property
    def is_harmless(self) -> bool:
        """Whether it has no piece, number, question mark or stop word, and leads into nothing."""
        has_number = any(one.kind == NUMBER for one in self.tokens) or re.search(r"\d", self.text)
        leads_on = self.passage.text.endswith(":") or (self.names_other and len(self.tokens) == 1)
        if self.is_doubtful or self.pieces or has_number or leads_on:
            return False
        return not english.has_stop_word(courtesy.without(self.text))

    def is_of_game(self, language: Language) -> bool:
        """Return whether it may be a part of the move, as against chat."""
        kinds = {token.kind for token in self.known} - {LINK, PLAYER}
        if not self.unknown:
            return bool(kinds)
        has_verb = language.gives_order(self.tokens)
        return bool(self.pieces) or (has_verb and (NUMBER in kinds or self.unknown <= 3))


Said = Order | Clause | Mark


def without_chat(said: Sequence[Said], language: Language) -> list[Said]:
    return [one for one in said if not isinstance(one, Clause) or one.is_of_game(language)]


def parts_of(said: Sequence[Said]) -> list[Part]:
    """Return the orders, and between them the known words of the clauses, joined by commas."""
    parts = list[Part]()
    for one in said:
        if isinstance(one, Order):
            parts.append(one)
        elif isinstance(one, Clause) and parts and isinstance(parts[-1], list):
            parts[-1] += [Token(",", LINK), *one.known]
        elif isinstance(one, Clause):
            parts.append(one.known)
    return parts


def cuts(
    lines: Sequence[Line],
    in_frame: Collection[int],
    language: Language,
    writer: Writer,
    is_below_order: bool,
) -> Iterator[list[Said]]:
    """Yield all that the lines say outside their frame, but for courtesy and what is learnt.

    If free text has proper orders inside it, it is cut around those first, and then without them.
    """
    cutter = _Cutter(language, writer, is_below_order, seeks_proper=True)
    yield cutter.mail(lines, in_frame)
    if cutter.has_found_proper:
        yield _Cutter(language, writer, is_below_order, seeks_proper=False).mail(lines, in_frame)


def _passages(lines: Sequence[Line], in_frame: Collection[int]) -> dict[int, list[int]]:
    """Return the places of the lines of each passage, by the first of them."""
    free = {
        at
        for at, line in enumerate(lines)
        if line.text and not (line.orders or line.is_command or at in in_frame)
    }
    found, places = {}, list[int]()
    for at in sorted(free):
        places.append(at)
        if not (at + 1 in free and _runs_on(lines[at].text, lines[at + 1].text)):
            found[places[0]], places = places, []
    return found


def _runs_on(line: str, below: str) -> bool:
    """Return whether a sentence goes on in the line below."""
    if len(line) > WRAPPED and line[-1].isalnum():
        return True
    last = line.rpartition(" ")[2].lower()
    is_listed = re.fullmatch(r"[A-Z]\w{4,} \d+", line) and below[0].isupper()  # as in 'Tower 2'
    is_cut = (last.isdecimal() and not is_listed) or last in english.NUMBERS or last in _NEVER_LAST
    return is_cut and " " in line and below[0].isalpha()


def _without_echoes(text: str) -> str:
    """Say a number once where it is said twice, as in 'two (2) shares'."""

    def once(found: re.Match[str]) -> str:
        return found[1] if english.NUMBERS.get(found[1].lower()) == found[2] else found[0]

    return re.sub(r"\b(\w+) \((\d+)\)", once, text)


@dataclass
class _Cutter:
    language: Language
    writer: Writer
    is_below_order: bool
    seeks_proper: bool
    has_found_proper: bool = False

    def mail(self, lines: Sequence[Line], in_frame: Collection[int]) -> list[Said]:
        said, room, passages = list[Said](), MOST_CHARACTERS, _passages(lines, in_frame)
        for at, line in enumerate(lines):
            if places := passages.get(at):
                text = " ".join(lines[one].text for one in places)
                digest = frame.digest(text, is_above=not self.is_below_order)
                whole = Passage(text, tuple(places), digest)
                if (room := room - len(text)) < 0:
                    said.append(Clause(text, [Token("", UNKNOWN)], whole, is_doubtful=True))
                elif whole.digest not in self.writer.learnt:
                    said += self._passage(whole)
            elif at not in in_frame:
                said += line.orders
                self.is_below_order |= bool(line.orders) or line.is_command
        return said

    def _passage(self, passage: Passage) -> list[Said]:
        was_below, said = self.is_below_order, list(self._free(passage.text, passage))
        if not self.seeks_proper or all(one.is_exact for one in said if isinstance(one, Clause)):
            return said
        parts = proper_parts.split(passage.text, self.language)
        if not any(isinstance(part, Order) for part in parts):
            return said
        self.has_found_proper, self.is_below_order, said = True, was_below, []
        for part in parts:
            for one in [part] if isinstance(part, Order) else self._free(part, passage):
                if isinstance(one, Clause) and one.unknown:
                    one = replace(one, is_doubtful=True)
                said.append(one)
            self.is_below_order |= isinstance(part, Order)
        return said

    def _free(self, text: str, passage: Passage) -> Iterator[Said]:
        if self._is_courtesy(text, is_line=text == passage.text):
            return
        for sentence in filterfalse(self._is_courtesy, english.SENTENCE_END.split(text)):
            is_question = "?" in courtesy.without(sentence)
            for at, part in enumerate(self._at_apologies(sentence)):
                if at:
                    yield CORRECTION
                texts = [text.strip() for text in _CLAUSE_END.split(_without_echoes(part))]
                if self.is_below_order and len(texts) > 1 and texts[0].lower() == "no":
                    yield CORRECTION
                    del texts[0]
                    at += 1
                for one in (one for text in texts for one in self._with_marks(text, passage)):
                    if isinstance(one, Clause) and (is_question or at):
                        one = replace(one, is_doubtful=True)
                    elif isinstance(one, Clause) and one.pieces and one.unknown < 2:
                        self.is_below_order = True
                    yield one

    def _at_apologies(self, sentence: str) -> list[str]:
        """Split the like of '2 Tower, sorry, Luxor', where an apology or a star corrects."""
        for found in list(_APOLOGY.finditer(sentence))[:2]:
            before, after = sentence[: found.start()], sentence[found.end() :]
            new = self.language.tokens(_CLAUSE_END.split(after)[0])
            is_new = any(t.is_value for t in new) and all(t.kind != UNKNOWN for t in new)
            is_to_it = found[0].endswith("y ") and not before and after.strip(".!").isalpha()
            if is_new and not is_to_it and (self.is_below_order or self.language.tokens(before)):
                return [before, after]
        return [sentence]

    def _with_marks(self, typed: str, passage: Passage) -> Iterator[Said]:
        """Yield the clause, or its parts around a word that takes back or corrects an order."""
        text = courtesy.without(typed)
        if self._is_courtesy(typed):
            return
        found = english.RETRACTION.search(text) or english.CORRECTION.search(text)
        replaced = english.REPLACED.search(text) if self.is_below_order else None
        old = self.language.tokens(text[replaced.end() :]) if replaced else []
        if not found and not (old and all(token.is_value for token in old)):
            yield from self._apart_from_reason(self._clause(typed, text, passage))
            return
        before, after = (text[: found.start()], text[found.end() :]) if found else ("", text)
        after = english.CORRECTION.sub(" ", english.RETRACTION.sub(" ", after))
        first = self._clause(typed, before, passage)
        if first.known and not first.unknown and self._clause(typed, after, passage).known:
            yield first
        else:
            after = f"{before} {after}"
        yield RETRACTION if found and found.re is english.RETRACTION else CORRECTION
        after = english.REPLACED.sub("not", after) if old else after
        clause = self._clause(typed, after, passage)
        tokens = [
            Token("not", KEYWORD) if old and t.word in ("no", "not") else t for t in clause.tokens
        ]
        yield replace(clause, tokens=tokens, is_doubtful=True)

    def _apart_from_reason(self, clause: Clause) -> list[Clause]:
        """Split the like of 'Tower is cheap so 3 Tower', to propose the part that is an order."""
        texts = english.REASON.split(clause.text) if clause.unknown and clause.known else []
        if len(texts) < 2:
            return [clause]
        parts = (self._clause(text, courtesy.without(text), clause.passage) for text in texts)
        return [replace(part, is_doubtful=True) if part.known else part for part in parts]

    def _clause(self, typed: str, text: str, passage: Passage) -> Clause:
        """Look the words up. A slip is mended only where little else is unknown."""
        tokens = self._tokens(text, with_typos=False)
        unknown = sum(token.kind == UNKNOWN for token in tokens)
        if 0 < unknown < 4:
            mended = self._tokens(text, with_typos=True)
            is_whole = all(token.kind != UNKNOWN for token in mended)
            has_piece = any(token.is_piece for token in (mended if is_whole else tokens))
            if has_piece or (is_whole and len(text.split()) < 6):
                tokens = mended
        is_lone_name = len(tokens) == 1 and tokens[0].is_piece and tokens[0].word.isalpha()
        if is_lone_name and courtesy.is_wish(typed):  # 'Good luck Luxor' buys no share
            tokens = [Token("", UNKNOWN), *tokens]
        if not any(token.kind != LINK for token in tokens):  # as in 'Just the tile'
            return Clause(typed, [Token(text, UNKNOWN)], passage, is_doubtful=True)
        names_other = any(word in self.writer.others for word in re.findall(r"\w+", text.lower()))
        return Clause(typed, tokens, passage, names_other=names_other)

    def _tokens(self, text: str, with_typos: bool) -> list[Token]:
        tokens = self.language.tokens(text.replace("?", " "), with_typos)
        return [t for t in tokens if t.kind != UNKNOWN or t.word not in self.writer.own]

    def _is_courtesy(self, text: str, is_line: bool = False) -> bool:
        """Return whether it has only courtesy, and the names of those whom that is for.

        Another player's bare name must have its own line: 'Bob, vote yes' is not the writer's vote.
        """
        rest = courtesy.without(text).lower()
        words = [word for word in re.findall(r"[^\W_]+|\S", rest) if is_word(word)]
        has_courtesy = len(rest) < len(" ".join(text.split()))
        is_address = has_courtesy or text.endswith((",", ":")) or not self.is_below_order
        return all(
            word in self.writer.own
            or (is_address and word in courtesy.ADDRESSEES)
            or ((has_courtesy or (is_line and is_address)) and word in self.writer.others)
            or (has_courtesy and word == "and")
            for word in words
        )
