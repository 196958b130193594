"""The names of the seven chains, which differ from one edition's box to the next."""

import re
from functools import lru_cache

from adjudicator.engine import Refusal

Box = tuple[str, ...]
"""Two cheap chains, three middling ones and two dear ones, in that order."""

FIRST_BOX = ("Tower", "Luxor", "American", "Worldwide", "Festival", "Imperial", "Continental")
BOXES: dict[str, Box] = {
    "classic": FIRST_BOX,
    "1999": ("Sackson", "Zeta", "America", "Fusion", "Hydra", "Phoenix", "Quantum"),
    "2008": ("Worldwide", "Sackson", "Festival", "Imperial", "American", "Continental", "Tower"),
}
REMEMBERED_BOXES = 32


@lru_cache(REMEMBERED_BOXES)
def read_box(text: str) -> Box:
    """Return the names that the option `chains` stands for."""
    if text.lower() in BOXES:
        return BOXES[text.lower()]
    names = tuple(name.strip().capitalize() for name in text.split(","))
    if len(names) != len(FIRST_BOX) or not all(re.fullmatch("[A-Za-z]{3,12}", n) for n in names):
        raise Refusal(
            f"The option chains is {', '.join(BOXES)}, or seven names with commas between them, "
            "the cheapest first. A name is one word, of 3 to 12 letters from A to Z."
        )
    by_initial: dict[str, str] = {}
    for name in names:
        if name[0] in by_initial:
            raise Refusal(
                f"{by_initial[name[0]]} and {name} begin with the same letter, and the board shows "
                "each chain by its first letter. Rename one of them."
            )
        by_initial[name[0]] = name
    return names
