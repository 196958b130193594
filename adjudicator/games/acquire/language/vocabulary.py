"""The words for Acquire's tiles, chains and amounts."""

from collections.abc import Collection

from adjudicator.games.acquire.rules.board import TILES, Chain, Tile
from adjudicator.games.acquire.rules.boxes import Box
from adjudicator.games.acquire.rules.orders import Amount

TILE_WORDS: dict[str, Tile] = {
    f"{one}{gap}{other}".lower(): tile
    for tile in TILES
    for one, other in ((tile[:-1], tile[-1]), (tile[-1], tile[:-1]))
    for gap in ("", "-")
}
NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
NUMBERS = {str(n): n for n in range(100)} | {word: n for n, word in enumerate(NUMBER_WORDS)}
AMOUNTS: dict[str, Amount] = {
    **NUMBERS,
    **dict.fromkeys(("all", "everything", "max"), "all"),
    **dict.fromkeys(("rest", "remainder"), "rest"),
    **dict.fromkeys(("none", "nothing"), 0),
}


def chain_words(box: Box, taken: Collection[str] = ()) -> dict[str, Chain]:
    """Return the words for each chain: its name, its plural, and its beginnings but those taken."""
    words = {
        word: chain
        for chain in box
        for word in (
            *(chain[:end].lower() for end in range(1, len(chain) + 1)),
            f"{chain}s".lower(),
        )
        if word not in taken
    }
    if "Worldwide" in box:
        words |= {"ww": "Worldwide", "world wide": "Worldwide"}
    return words
