"""Reads a player's own words as a turn of Acquire, by what the board and their hand allow."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from adjudicator.engine import Order
from adjudicator.engine.language.dictionary import Language, Meaning, Part, Token
from adjudicator.engine.words import listed
from adjudicator.games.acquire.language import phrases
from adjudicator.games.acquire.language.gathering.turn import Turn
from adjudicator.games.acquire.language.grammar import words_for
from adjudicator.games.acquire.language.loose_forms import loose_forms_for
from adjudicator.games.acquire.rules.board import ROWS, TILES, Chain
from adjudicator.games.acquire.rules.boxes import BOXES, FIRST_BOX, REMEMBERED_BOXES, Box
from adjudicator.games.acquire.rules.orders import Play, Power
from adjudicator.games.acquire.rules.view import View

_SHORT = {
    "Tower": ("tow", "twr"),
    "Luxor": ("lux",),
    "American": ("amer", "amr", "america"),
    "Worldwide": ("ww", "world wide"),
    "Festival": ("fest", "fes"),
    "Imperial": ("imp", "imps"),
    "Continental": ("cont", "con", "conti"),
}
_BEFORE_A_CHAIN = (*"123456", "one", "two", "three", "buy", "found", "survivor", "all")
_VERBS = {"s": "sell", "t": "trade", "k": "keep"}
_FOREIGN = "chain of another box"
_TILES = {tile.lower(): Token(tile, "tile") for tile in TILES}
_COLUMN = "1[0-2]|[1-9]"
_MONEY = re.compile(r"\$ ?[\d,]*\d|\b\d+,?\d?00\b")
"""A sum of money. It reads as one word, which is no part of any sure order."""


@lru_cache(REMEMBERED_BOXES)
def _names(box: Box) -> dict[str, Chain]:
    """Return the words for chains in free text, where most beginnings could be other words."""
    words = words_for(box)
    return {
        word: chain
        for chain, name in zip(box, map(str.lower, box), strict=True)
        for word in (name, f"{name}s", *_SHORT.get(chain, [name[:4]] if name[:4] in words else []))
    }


@lru_cache(REMEMBERED_BOXES)
def _foreign(box: Box) -> dict[str, Token]:
    """Return the likes of '2 Sackson' at a table without it. No shape fits them."""
    others = {chain for one in BOXES.values() for chain in one if chain.lower() not in _names(box)}
    return {
        f"{word} {chain.lower()}{plural}": Token(chain, _FOREIGN)
        for chain in others
        for word in _BEFORE_A_CHAIN
        for plural in ("", "s")
    }


class AcquireLanguage(Language):
    phrases, guesses = phrases.PHRASES, phrases.GUESSES
    links = frozenset(("for", "into", "with", "in", "can"))
    verbs = frozenset(
        "play buy found survivor defunct swallows sell trade keep power free draw multi end".split()  # noqa: SIM905
    )
    view: View

    def pieces(self) -> dict[str, Token]:
        slips = {
            slip: Token(tile, "tile", is_guess=True)
            for tile in self.view.hand
            for slip in (
                tile.lower().replace("1", "l"),
                tile.lower() + tile[-1].lower(),
                tile.replace("I", "1"),
                tile.replace("I", "l"),
            )
            if slip.lower() not in _TILES and not (slip.isdecimal() and len(slip) < 3)
        }
        box = self.view.options.box
        names = {word: Token(chain, "chain") for word, chain in _names(box).items()}
        return _TILES | slips | names | _foreign(box)

    def respell(self, text: str) -> str:
        box, few = self.view.options.box, f"[1-{self.view.options.most_bought}]"
        name = "|".join(sorted(_names(box), key=len, reverse=True))
        initials = {chain[0].lower(): chain.lower() for chain in box if chain[0] != "X"}
        rows = {letter for letter in initials if letter.upper() in ROWS}
        plain = {letter: chain for letter, chain in initials.items() if letter not in rows}

        def tile(found: re.Match[str]) -> str:
            """Join a letter to the number before it.

            Across a space, do so only for a tile in hand.
            """
            square = f"{found['column']}{found['row']}"
            return square if square.upper() in self.view.hand or " " not in found[0] else found[0]

        def shares(found: re.Match[str]) -> str:
            is_tile = found[0].upper() in self.view.hand and "buy" not in text[: found.start()]
            return found[0] if is_tile else f"{found[1]} {initials[found[2]]}"

        text = _MONEY.sub(" $ ", text).replace("\u00d7", " x ")
        if self.view.to_dispose and re.fullmatch(r"(?:\W*\b[stk] ?\d+\b){2,3}\W*", text):
            text = re.sub(r"\b([stk]) ?", lambda found: f"{_VERBS[found[1]]} ", text)
        text = re.sub(rf"\b((?:entire|whole) (?:{name})) holding\b", r"\1", text)
        if not self.view.to_dispose:  # a bare name would be the survivor, or a share
            goes = r"(?:(?:can|must|should|will|has to|to) )?go(?:es)?(?: down)?|down|is next"
            text = re.sub(rf"\b({name}) (?:{goes})(?=\W*$| obv| then| first)", r"\1 defunct", text)
        if "American" in box:  # in chat, '2 am' is an hour
            text = re.sub(r"\bam(?= ?x ?[1-9]\b)", "amer", text)
            text = re.sub(
                r"(?<![\w:.])(?<!at )(?<!till )(?<!until )(?<!it's )([1-9]) am\b", r"\1 amer", text
            )
        text = re.sub(r"\b(play|buy|sell|trade|keep|x)(?=\d)", r"\1 ", text)
        text = re.sub(rf"(?<=\d)(?=(?:x|{name})\b)|(?<=[a-z]{{3}})(?=x?\d\b)", " ", text)
        text = re.sub(rf"\b(?P<column>{_COLUMN})[ -](?P<row>[a-i])\b(?!')", tile, text)
        text = re.sub(
            rf"(?<!')\b(?P<row>[a-i])[ -]?(?P<column>{_COLUMN})\b(?! (?:{name}))", tile, text
        )
        text = re.sub(
            rf"\b(?:by|bye|but|bay|boy)(?= (?:[1-3]|one|two|three) (?:{name}|[a-z]{{4}})|"
            r" none\b)",
            "buyy",
            text,
        )
        text = re.sub(rf"\b({few}) ?({_any_of(plain)})\b", shares, text)
        if re.search(rf"\bbuy|\d (?:{_any_of(plain.values())})\b", text):
            text = re.sub(rf"\b({few})({_any_of(rows)})\b", shares, text)
        if box == FIRST_BOX:  # the initials of other boxes spell too many words
            no_word = r"(?!tai|wil|lit|wit|til (?!and\b))"
            text = re.sub(rf"\b{no_word}[tlw][tlwacfi]{{2}}\b", _spelt_out, text)
        return re.sub(rf"\ban? (?=(?:{name})\b(?! (?:chain|hotel)))", "1 ", text)

    def meanings(self, parts: Sequence[Part], before: Sequence[Order] = ()) -> Iterator[Meaning]:
        words = [t.word for part in parts if not isinstance(part, Order) for t in part]
        after_no = (words[at + 1 : at + 2] for at, word in enumerate(words) if word == "no")
        is_bound = all(
            one in (["buy"], ["power"], ["end"], ["trade"], ["sell"]) for one in after_no
        )
        tiles = {one for part in parts if isinstance(part, Play) for one in part.tiles}
        tiles |= set(words).intersection(self.view.hand)
        has_power = "power" in words or any(isinstance(part, Power) for part in parts)
        tile = tiles.pop() if len(tiles) == 1 and not has_power else None
        forms = loose_forms_for(self.view.options.box)
        for meaning in forms.meanings(parts, lambda: Turn(self.view, before, tile)):
            yield meaning._replace(is_sure=meaning.is_sure and is_bound)

    def question(self, tokens: Sequence[Token]) -> str:
        kinds, words = {token.kind for token in tokens}, {token.word for token in tokens}
        chains = [token.word for token in tokens if token.kind == "chain"]
        if foreign := [t.word for t in tokens if t.kind == _FOREIGN]:
            return (
                f"This table has no chain {foreign[0]}. Which do you mean: "
                f"{listed(self.view.options.box, 'or')}?"
            )
        if self.view.to_dispose:
            chain = self.view.to_dispose[0]
            held = self.view.me.shares[chain]
            return (
                f"How many of your {held} {chain} do you sell, how many trade, and how many keep?"
            )
        if "buy" in words and "number" in kinds and not chains:
            return "Which chain's shares do you buy?"
        if "buy" in words and len(set(chains)) == 1 and "number" not in kinds:
            return f"How many {chains[0]} do you buy?"
        if self.view.decision in ("found", "survivor", "defunct"):
            return f"Which is it: {listed(self.view.candidates, 'or')}?"
        return ""


def _any_of(words: Iterable[str]) -> str:
    return "|".join(sorted(words)) or "(?!)"


def _spelt_out(found: re.Match[str]) -> str:
    return " ".join(f"1 {words_for(FIRST_BOX)[letter].lower()}" for letter in found[0])
