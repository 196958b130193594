"""Turns text into the words that a game knows, and those words into its orders."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from adjudicator.engine.game import AnyGame, Order, Refusal
from adjudicator.engine.language import english
from adjudicator.engine.language.grammar import Grammar
from adjudicator.engine.language.patterns import tokens_of
from adjudicator.engine.words import one_slip_from

LONGEST_PHRASE = 8  # words
KEYWORD, LINK, NUMBER, PLAYER, UNKNOWN = "keyword", "link", "number", "player", "unknown"

_WORD = re.compile(r"-?>|[^\W_]+(?:'[a-z]+)?|#[0-9]|\S")
_PUNCTUATION = "`*"
_SMALL_WORDS = dict.fromkeys(english.FILLERS, "") | english.NUMBERS | english.LINKS
_NO_ORDERS = Grammar[Order]()
_LINKS = frozenset(english.LINKS.values())


class Token(NamedTuple):
    """`kind` is one of the constants above, or a game's own name for a kind of piece."""

    word: str
    kind: str
    is_guess: bool = False

    @property
    def is_piece(self) -> bool:
        """Whether it is one of the game's own pieces, such as a tile or a card."""
        return self.kind not in (KEYWORD, LINK, NUMBER, PLAYER, UNKNOWN)

    @property
    def is_value(self) -> bool:
        """Whether it is a piece, a number or a player."""
        return self.kind not in (KEYWORD, LINK, UNKNOWN)


class Meaning(NamedTuple):
    """Orders that are not `is_sure`, or that leave known words `unused`, are only proposed."""

    orders: tuple[Order, ...]
    is_sure: bool = True
    unused: frozenset[str] = frozenset()


Part = Order | Sequence[Token]
"""An order that was spelt properly, or the known words of a stretch of free text."""


def meaning_of(words: Mapping[str, str]) -> dict[str, str]:
    """Turn lists of phrases by their meaning into meanings by phrase."""
    return {phrase: word for word, text in words.items() for phrase in english.listing(text)}


class Language:
    """The words of one game, as one seat may use them.

    This class knows only the game's grammar and legal moves. A subclass adds its players' words:
    `phrases` gives the keywords that a phrase stands for, and may give none. A phrase in `guesses`
    is never sure. The keywords in `links` mean nothing by themselves.
    """

    phrases: Mapping[str, str] = {}
    guesses: Mapping[str, str] = {}
    links: frozenset[str] = frozenset()

    def __init__(self, game: AnyGame, view: Any) -> None:
        self.game, self.view, self.grammar = game, view, game.grammar

    # What a subclass may replace

    def respell(self, text: str) -> str:
        """Return the text with each piece as one word of `pieces`. No word may be dropped."""
        return text

    def pieces(self) -> dict[str, Token]:
        """Return the pieces, by the words for them."""
        words = {word for tokens in self._legal.values() for word in tokens if word.isalpha()}
        return {word: Token(word, "piece") for word in words - set(self.grammar.verbs)}

    def meanings(self, parts: Sequence[Part], before: Sequence[Order] = ()) -> Iterator[Meaning]:
        """Yield what the parts can mean together, the best first. They correct those `before`."""
        found = [(part,) if isinstance(part, Order) else self._match(part) for part in parts]
        if all(found):
            yield Meaning(tuple(order for orders in found for order in orders))

    @cached_property
    def verbs(self) -> Collection[str]:
        """The keywords that give an order."""
        return self.grammar.verbs

    def question(self, tokens: Sequence[Token]) -> str:
        """Return the one question that would settle words that make no order, if there is one."""
        return ""

    # The same for all games

    def proper(self, text: str) -> Sequence[Order]:
        """Return the orders that the text spells properly, if all of it does."""
        try:
            return self.grammar.parse(text)
        except Refusal:
            return ()

    def tokens(self, text: str, with_typos: bool = False) -> list[Token]:
        """Return the words that mean something or are unknown. Fillers are left out."""
        known = self._known
        words = [w for w in _WORD.findall(self.respell(text.lower())) if w in known or is_word(w)]
        tokens, at = list[Token](), 0
        while at < len(words):
            ends = range(min(at + LONGEST_PHRASE, len(words)), at, -1)
            end = next((end for end in ends if " ".join(words[at:end]) in known), at + 1)
            phrase, at = " ".join(words[at:end]), end
            if phrase in known:
                tokens += self._look_up(phrase)
            elif phrase.isdecimal():
                tokens.append(Token(phrase, NUMBER))
            elif with_typos and (meant := self._misspelt(phrase)):
                tokens += [token._replace(is_guess=True) for token in self._look_up(meant)]
            else:
                tokens.append(Token(phrase, UNKNOWN))
        if self.gives_order(tokens):
            tokens = [one for one in tokens if one.word not in english.BESIDE_A_VERB]
        # As in "or, failing that".
        return [b for a, b in pairwise([None, *tokens]) if b and not (a == b and b.word == "or")]

    def with_pieces(self, text: str, is_ordinary: Callable[[str], bool]) -> list[Token]:
        """Return every word of the text. All but the game's own pieces are unknown."""
        words = re.findall(r"[^\W_]+", self.respell(text.lower()))
        tokens = list[Token]()
        while words:
            pair, word = " ".join(words[:2]), words.pop(0)
            if (piece := self._pieces.get(pair)) and piece.kind.isalpha():
                del words[:1]
            elif word in self._pieces or is_ordinary(word) or len(word) < 5:
                piece = self._pieces.get(word)
            else:
                piece = self._pieces.get(self._misspelt(word) or "")
            tokens.append(piece if piece and piece.is_piece else Token(word, UNKNOWN))
        return tokens

    def orders_in(self, text: str) -> list[Order]:
        """Return the orders that stand among other words, whoever's they are. It is a guess."""
        words = [token.word for token in self.tokens(text) if token.kind != UNKNOWN][:30]
        orders = list[Order]()
        while words:
            length, found = self._longest_order(words)
            orders += found
            del words[: length or 1]
        return orders

    def _longest_order(self, words: Sequence[str]) -> tuple[int, Sequence[Order]]:
        """Return how many of the first words spell orders properly, and those orders."""
        for length in range(len(words), 0, -1):
            if orders := self.proper(" ".join(words[:length])):
                return length, orders
        return 0, ()

    def gives_order(self, tokens: Sequence[Token]) -> bool:
        return any(token.kind == KEYWORD and token.word in self.verbs for token in tokens)

    def others_like(self, token: Token) -> list[Token]:
        """Return a few other values of the token's kind, if it is a value."""
        if token.kind == NUMBER:
            return [Token(str(int(token.word[:9]) + 1), NUMBER)]
        alike = (one for one in self._pieces.values() if one.kind == token.kind)
        return [one for one in dict.fromkeys(alike) if one.word != token.word][:2]

    @cached_property
    def _pieces(self) -> dict[str, Token]:
        return self.pieces()

    @cached_property
    def _known(self) -> dict[str, str]:
        """The words that each known phrase stands for. A piece stands for itself."""
        own = self.phrases or {word: word for word in self.grammar.words}
        return {**{word: word for word in self._pieces}, **_SMALL_WORDS, **own, **self.guesses}

    def _look_up(self, phrase: str) -> list[Token]:
        """Return the tokens that a known phrase stands for."""
        words = self._known[phrase].split()
        if phrase in self.guesses:
            return [self._token(word)._replace(is_guess=True) for word in words or [","]]
        if phrase in self._pieces and self._known[phrase] == phrase:
            return [self._pieces[phrase]]
        return [self._token(word) for word in words]

    def _token(self, word: str) -> Token:
        if word in self._pieces:
            return self._pieces[word]
        if word.isdecimal():
            return Token(word, NUMBER)
        return Token(word, LINK if word in self.links or word in _LINKS else KEYWORD)

    def _misspelt(self, word: str) -> str | None:
        """Return the known word that is one slip away, if all such words mean the same."""
        if not 2 < len(word) < 15 or word in english.STOP_WORDS:
            return None
        near = [
            one
            for one in one_slip_from(word, list(self._known))
            if one.isalpha() and len(one) > 2 and any(t.kind != LINK for t in self._look_up(one))
        ]
        swapped = [one for one in near if sorted(one) == sorted(word)]
        near = swapped or [one for one in near if len(word) > 3 or one in self.verbs]
        meanings = {tuple(self._look_up(one)): one for one in near}
        return next(iter(meanings.values())) if len(meanings) == 1 else None

    @cached_property
    def _legal(self) -> dict[tuple[Order, ...], list[str]]:
        moves = self.game.choices(self.view) if self.view.seat is not None else ()
        return {move: tokens_of(" ".join(map(str, move))) for move in moves}

    def _match(self, tokens: Sequence[Token]) -> Sequence[Order]:
        """Read the words by the grammar, or else as the one legal move that has them all."""
        if orders := self.proper(" ".join(token.word for token in tokens if token.word != ",")):
            return orders
        said = sorted(word for one in tokens if one.kind != LINK for word in tokens_of(one.word))
        verbs = self.grammar.verbs
        fitting = [
            move
            for move, words in self._legal.items()
            if said in (sorted(words), sorted(word for word in words if word not in verbs))
        ]
        return fitting[0] if len(fitting) == 1 else ()


class NoGame(Language):
    """For a writer who has no seat: no word is an order."""

    def __init__(self) -> None:
        self.grammar, self._legal = _NO_ORDERS, {}


def language_of(game: AnyGame, view: Any) -> Language:
    return (game.language or Language)(game, view)


def is_word(found: str) -> bool:
    """Return whether it is more than punctuation. A sign such as an emoji can carry a meaning."""
    if len(found) > 1 or found in "?%":
        return True
    return found not in _PUNCTUATION and unicodedata.category(found)[0] not in "PCM"
