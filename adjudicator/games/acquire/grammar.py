"""Reads Acquire's orders. It forgives any spelling with one meaning, and reads whole lines only."""

import re
from collections.abc import Callable
from itertools import product
from typing import Literal

from adjudicator.games.acquire.board import CHAINS, TILES, Chain, Tile
from adjudicator.games.acquire.orders import (
    Amount,
    Buy,
    Choose,
    Dispose,
    EndGame,
    Lot,
    Order,
    Play,
    Power,
    Standing,
    gather,
)

CHAIN_WORDS: dict[str, Chain] = {
    **{chain.lower()[:end]: chain for chain in CHAINS for end in range(1, len(chain) + 1)},
    **{f"{chain.lower()}s": chain for chain in CHAINS},
    "ww": "Worldwide",
}
TILE_WORDS: dict[str, Tile] = {
    f"{one}{gap}{other}".lower(): tile
    for tile in TILES
    for one, other in ((tile[:-1], tile[-1]), (tile[-1], tile[:-1]))
    for gap in ("", " ", "-")
}
NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
NUMBERS = {str(n): n for n in range(100)} | {word: n for n, word in enumerate(NUMBER_WORDS)}
NOTHING = {"none", "nothing", "no shares", "0", "0 shares", "zero", "no stock", "no more"}
AMOUNTS: dict[str, Amount] = {
    **NUMBERS,
    **dict.fromkeys(("all", "everything", "max"), "all"),
    **dict.fromkeys(("rest", "remainder"), "rest"),
    **dict.fromkeys(("none", "nothing"), 0),
}
POWER_LETTERS = {"a": "tiles", "b": "free", "c": "play", "d": "trade", "e": "sell"}

_FILLER = frozenset(("share", "shares", "stock", "stocks", "of", "in", "x", "the", "my"))
_WORD = re.compile(r"[0-9]+|[a-z]+|\S")
_TIMES = re.compile("[\u00d7*]")
_AND = re.compile(r",| and | plus |[&+]")
_PLEASE = re.compile(r"^please,? |,? (?:please|thanks)$")
_VERBS = "play|place|found|survivor|defunct|dispose|sell|trade|keep|buy|end|power|if"
_NEXT_ORDER = re.compile(rf"( ?; ?|[,.]?(?: and)?(?: then)? (?=(?:{_VERBS})\b))")
MOST_PIECES = 16
_CLAUSE = re.compile(r"\b(sell|trade|keep|hold)\b")
_STANDING = re.compile(
    r"(?:any chain|any|anything|(\w+)) (?:is|gets) (?:taken over|merged|defunct|acquired)"
    r"(?: (?:by|into) (\w+))? ?[:,]? (?:then )?(.+)"
)

_PICKS = [picked for count in range(4) for picked in product(CHAINS, repeat=count)]
_COMMONEST: list[Order] = [
    *(Play((tile,)) for tile in TILES),
    *(Choose("found", chain) for chain in CHAINS),
    *(Buy((gather([(chain, 1) for chain in picked]),)) for picked in _PICKS),
]
_PROPER = {str(order): order for order in _COMMONEST}
_PROPER_DISPOSAL = re.compile(
    r"dispose ({0}): sell ({1}), trade ({1}), keep ({1})".format("|".join(CHAINS), "[1-9]?[0-9]")
)


def tidy(line: str) -> str:
    """Lower case and single spaces, without the punctuation around a sentence."""
    text = " ".join(line.lower().split()).strip("\"'`*_ ").rstrip(".!,; ")
    return _PLEASE.sub("", text) if "please" in text or "thanks" in text else text


def parse_line(line: str) -> list[Order] | None:
    """Every order of a line, such as `play 5C, buy 2 Tower`; None unless all of it is orders."""
    if order := parse(line):
        return [order]
    # Pieces and the gaps between them alternate. Each order takes as many pieces as it can.
    parts, orders = _NEXT_ORDER.split(tidy(line)), list[Order]()
    if len(parts) > 2 * MOST_PIECES:
        return None
    while parts:
        for end in range(len(parts), 0, -2):
            if order := parse("".join(parts[:end])):
                break
        else:
            return None
        orders.append(order)
        del parts[: end + 1]
    # What follows a condition may be meant to depend on it.
    return None if any(isinstance(order, Standing) for order in orders[:-1]) else orders


def parse(text: str) -> Order | None:
    """One order, or None. Logs and bots spell properly, and such orders take a short cut."""
    if text in _PROPER:
        return _PROPER[text]
    if found := _PROPER_DISPOSAL.fullmatch(text):
        return Dispose(found[1], int(found[2]), int(found[3]), int(found[4]))
    return parse_freely(text)


def parse_freely(text: str) -> Order | None:
    verb, _, rest = tidy(text).partition(" ")
    reader = _READERS.get(verb.rstrip(":"))
    return reader(rest) if reader else _dispose(f"{verb} {rest}")


def _words(text: str) -> list[str]:
    text = _TIMES.sub(" x ", text.replace("world wide", "worldwide"))
    return [word for word in _WORD.findall(text) if word not in _FILLER]


def _lot(text: str) -> Lot | None:
    """`2 lux and 1 T`, `tower x3`, `tower tower luxor`."""
    if text in NOTHING:
        return ()
    pairs: list[tuple[Chain, int]] = []
    for piece in _AND.split(text.replace(", and ", ", ")):
        words = _words(piece)
        if len(words) == 2 and words[0] in ("a", "an") and words[1] not in NUMBERS:
            if len(words[1]) < 3:  # "a t" may be one Tower, or an American and a Tower
                return None
            words[0] = "1"
        if not words:
            return None
        if words[0] in NUMBERS:
            counts, names = words[::2], words[1::2]
        elif words[-1] in NUMBERS:
            names, counts = words[::2], words[1::2]
        else:
            names, counts = words, ["1"] * len(words)
        if len(names) != len(counts):
            return None
        for name, count in zip(names, counts, strict=True):
            if name not in CHAIN_WORDS or count not in NUMBERS:
                return None
            pairs.append((CHAIN_WORDS[name], NUMBERS[count]))
    return gather(pairs)


def _alternatives(text: str) -> list[str]:
    return text.replace(", or ", " or ").replace(" or else ", " or ").split(" or ")


def _play(text: str) -> Play | None:
    if text in TILE_WORDS:
        return Play((TILE_WORDS[text],))
    if text in ("none", "nothing", "no more"):
        return Play(())
    words = [word.removeprefix("play ").removeprefix("tile ") for word in _alternatives(text)]
    if not all(word in TILE_WORDS for word in words):
        return None
    return Play(tuple(dict.fromkeys(TILE_WORDS[word] for word in words)))


def _choice(decision: Literal["found", "survivor", "defunct"]) -> Callable[[str], Choose | None]:
    def read(text: str) -> Choose | None:
        chain = CHAIN_WORDS.get(text.removeprefix("is ").replace("world wide", "worldwide"))
        return Choose(decision, chain) if chain else None

    return read


def _buy(text: str) -> Buy | None:
    lots = [_lot(choice.removeprefix("buy ")) for choice in _alternatives(text)]
    return None if None in lots else Buy(tuple([lot for lot in lots if lot is not None]))


def _dispose(text: str) -> Dispose | None:
    """`Tower: sell 2, trade 4, keep 1`, `trade all and sell the rest`, `sell 2 Tower`."""
    head, *clauses = _CLAUSE.split(text)
    names = [word for word in _words(head) if word not in ":,-"]
    if len(names) > 1 or not clauses:
        return None
    if names and len(names[0]) < 3 and ":" not in head:  # "I keep 2" is not about Imperial
        return None
    parts: dict[str, Amount] = {}
    for verb, clause in zip(clauses[::2], clauses[1::2], strict=True):
        words = [word for word in _words(clause) if word not in (",", ";", "and", "then", "&")]
        verb = "keep" if verb == "hold" else verb
        if not words or words[0] not in AMOUNTS or len(words) > 2 or verb in parts:
            return None
        parts[verb] = AMOUNTS[words[0]]
        names += words[1:]
    chains = {CHAIN_WORDS.get(name) for name in names}
    if None in chains or len(chains) > 1:
        return None
    return Dispose(next(iter(chains), None), **parts)


def _end(text: str) -> EndGame | None:
    return EndGame() if text in ("game", "the game") else None


def _power(text: str) -> Power | None:
    name, _, rest = text.partition(" ")
    name = POWER_LETTERS.get(name.rstrip(":"), name.rstrip(":"))
    if name in ("tiles", "free", "play", "none") and not rest:
        return Power(name)
    if name == "sell" and (give := _lot(rest)):
        return Power(name, give)
    given, _, taken = rest.partition(" for ")
    if name == "trade" and (give := _lot(given)) and (take := _lot(taken)):
        return Power(name, give, take)
    return None


def _standing(text: str) -> Standing | None:
    found = _STANDING.fullmatch(text)
    if not found or any(name and name not in CHAIN_WORDS for name in found.group(1, 2)):
        return None
    chain, by = (CHAIN_WORDS.get(name) for name in found.group(1, 2))
    if found[3] in ("ask", "ask me"):
        return Standing(chain, by, None)
    how = _dispose(found[3])
    if how is None or how.chain not in (None, chain):
        return None
    return Standing(chain, by, Dispose(None, how.sell, how.trade, how.keep))


_READERS: dict[str, Callable[[str], Order | None]] = {
    "play": _play,
    "place": _play,
    "found": _choice("found"),
    "survivor": _choice("survivor"),
    "defunct": _choice("defunct"),
    "dispose": _dispose,
    "buy": _buy,
    "end": _end,
    "power": _power,
    "if": _standing,
    "when": _standing,
}
