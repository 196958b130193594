"""Turns a clause into words that a game knows, and those words into its orders."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from adjudicator.engine.game import AnyGame, Order, Refusal
from adjudicator.engine.language import courtesy, english
from adjudicator.engine.language.patterns import tokens_of

LONGEST_PHRASE = 8  # words
KEYWORD, LINK, NUMBER, PLAYER, UNKNOWN = "keyword", "link", "number", "player", "unknown"

_WORD = re.compile(r"-?>|[^\W_]+(?:'[a-z]+)?|#[0-9]|[&+/=]")


class Token(NamedTuple):
    """`kind` is one of the constants above, or a game's own name for a kind of piece."""

    word: str
    kind: str
    is_guess: bool = False

    @property
    def is_piece(self) -> bool:
        return self.kind not in (KEYWORD, LINK, UNKNOWN)


class Meaning(NamedTuple):
    """Orders that are not `is_sure` are only ever proposed."""

    orders: tuple[Order, ...]
    is_sure: bool = True


Part = Order | Sequence[Token]
"""An order that was spelt properly, or the known words of a stretch of free text."""


def meaning_of(words: Mapping[str, str]) -> dict[str, str]:
    """Turn lists of phrases by their meaning into meanings by phrase."""
    return {phrase: word for word, text in words.items() for phrase in english.listing(text)}


class Interpreter:
    """This one knows only a game's grammar and legal moves. A subclass adds its players' words.

    `phrases` gives the keywords that a phrase stands for, and may give none. A phrase in `guesses`
    is never sure. The keywords in `links` mean nothing by themselves. `parts` has a pattern for the
    name of each kind of order that can be sent later than the rest.
    """

    phrases: Mapping[str, str] = {}
    guesses: Mapping[str, str] = {}
    links: frozenset[str] = frozenset()
    parts: Mapping[str, str] = {}

    def __init__(self, game: AnyGame, view: Any) -> None:
        self.game, self.view = game, view

    # What a subclass may replace

    def respell(self, text: str) -> str:
        """Return the text with each piece as one word of `pieces`."""
        return text

    def spelt_out(self, sentence: str) -> str:
        """Return the sentence with a piece in place of each word that only points to it."""
        return sentence

    def pieces(self) -> dict[str, Token]:
        """Return the pieces, by the words for them."""
        words = {word for tokens in self._legal.values() for word in tokens if word.isalpha()}
        return {word: Token(word, "piece") for word in words - set(self.game.grammar.verbs)}

    def meanings(self, parts: Sequence[Part], before: Sequence[Order] = ()) -> Iterator[Meaning]:
        """Yield what the parts can mean together, the best first. They correct those `before`."""
        found = [(part,) if isinstance(part, Order) else self._match(part) for part in parts]
        if all(found):
            yield Meaning(tuple(order for orders in found for order in orders))

    @cached_property
    def verbs(self) -> Collection[str]:
        """The keywords that give an order."""
        return self.game.grammar.verbs

    def is_vague(self, orders: Sequence[Order], lines: Sequence[str]) -> bool:
        """Return whether properly spelt lines leave out something that people often forget."""
        return False

    def question(self, tokens: Sequence[Token]) -> str:
        """Return the one question that would settle words that make no order, if there is one."""
        return ""

    # The same for all

    def tokens(self, text: str, with_typos: bool = False) -> list[Token]:
        """Return the words that mean something or are unknown. Small words are left out."""
        words, known = _WORD.findall(self.respell(text.lower())), self._known
        tokens, at = list[Token](), 0
        while at < len(words):
            ends = range(min(at + LONGEST_PHRASE, len(words)), at, -1)
            end = next((end for end in ends if " ".join(words[at:end]) in known), at + 1)
            phrase, at = " ".join(words[at:end]), end
            if phrase in known:
                tokens += known[phrase]
            elif phrase.isdecimal():
                tokens.append(Token(phrase, NUMBER))
            elif with_typos and (meant := self._misspelt(phrase)):
                tokens += [token._replace(is_guess=True) for token in known[meant]]
            else:
                tokens.append(Token(phrase, UNKNOWN))
        # As in "or, failing that".
        return [b for a, b in pairwise([None, *tokens]) if b and not (a == b and b.word == "or")]

    def meaning_of(self, word: str) -> Token | None:
        """Return what one word stands for by itself, unless that is nothing."""
        return next(iter(self._known.get(word, ())), None)

    def gives_order(self, tokens: Sequence[Token]) -> bool:
        return any(token.kind == KEYWORD and token.word in self.verbs for token in tokens)

    def may_be_move(self, line: str) -> bool:
        """Return whether the line names a piece, or has only words of the game."""
        kinds = {token.kind for token in self.tokens(courtesy.without(line))} - {LINK}
        return bool(kinds - {KEYWORD, NUMBER, UNKNOWN, PLAYER}) or kinds == {KEYWORD}

    @cached_property
    def _known(self) -> dict[str, list[Token]]:
        pieces = self.pieces()
        links = self.links | {*english.LINKS.values()}

        def token(word: str, is_guess: bool) -> Token:
            kind = NUMBER if word.isdecimal() else LINK if word in links else KEYWORD
            return pieces.get(word, Token(word, kind))._replace(is_guess=is_guess)

        sure = dict.fromkeys(english.FILLERS, "") | english.NUMBERS | english.LINKS
        sure |= self.phrases or {word: word for word in self.game.grammar.words}
        known = {phrase: [token(w, False) for w in words.split()] for phrase, words in sure.items()}
        known |= {
            phrase: [token(w, True) for w in to.split()] for phrase, to in self.guesses.items()
        }
        return {word: [piece] for word, piece in pieces.items()} | known

    @cached_property
    def _spellings(self) -> dict[str, set[str]]:
        """The words that can be misspelt, by what is left of each when one letter is taken out."""
        found: dict[str, set[str]] = {}
        for word, tokens in self._known.items():
            if word.isalpha() and len(word) > 2 and any(one.kind != LINK for one in tokens):
                for shorter in _without_a_letter(word):
                    found.setdefault(shorter, set()).add(word)
        return found

    def _misspelt(self, word: str) -> str | None:
        if not 2 < len(word) < 15:
            return None
        near = {one for key in _without_a_letter(word) for one in self._spellings.get(key, ())}
        near = {
            one for one in near if len(word) > 3 or sorted(one) == sorted(word) or one in self.verbs
        }
        swapped = {one for one in near if sorted(one) == sorted(word)}
        meanings = {tuple(self._known[one]): one for one in sorted(swapped or near)}
        return next(iter(meanings.values())) if len(meanings) == 1 else None

    @cached_property
    def _legal(self) -> dict[tuple[Order, ...], list[str]]:
        moves = self.game.choices(self.view) if self.view.seat is not None else ()
        return {move: tokens_of(" ".join(map(str, move))) for move in moves}

    def _match(self, tokens: Sequence[Token]) -> Sequence[Order]:
        """Read the words by the grammar, or else as the one legal move that has them all."""
        text = " ".join(token.word for token in tokens if token.word != ",")
        try:
            if orders := self.game.grammar.parse(text):
                return orders
        except Refusal:
            return ()
        said = sorted(word for one in tokens if one.kind != LINK for word in tokens_of(one.word))
        verbs = self.game.grammar.verbs
        fitting = [
            move
            for move, words in self._legal.items()
            if said in (sorted(words), sorted(word for word in words if word not in verbs))
        ]
        return fitting[0] if len(fitting) == 1 else ()


def interpreter_for(game: AnyGame, view: Any) -> Interpreter:
    """The built-in games have their own. That hook is not public, since it is still changing."""
    kind: type[Interpreter] = getattr(game, "_interpreter", Interpreter)
    return kind(game, view)


def _without_a_letter(word: str) -> set[str]:
    return {word, *(word[:at] + word[at + 1 :] for at in range(len(word)))}
