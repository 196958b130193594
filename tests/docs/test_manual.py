"""Plays the conversations in orders/, and reads the orders in its tables."""

import re

import pytest

from adjudicator.judge.reading.lines import read_line
from adjudicator.judge.request import GameOrder
from tests.games.playing import GAMES
from tests.outside import ROOT

PAGES = sorted((ROOT / "orders").glob("*.md"))
CONVERSATIONS = {
    f"{page.stem}-{number}": text
    for page in PAGES
    for number, text in enumerate(re.findall(r"(?s)```conversation\n(.*?)```", page.read_text()), 1)
}


@pytest.mark.parametrize("text", CONVERSATIONS.values(), ids=CONVERSATIONS)
@pytest.mark.slow
def test_conversation(club, text):
    for heading, body in re.findall(r"(?m)^(\S.*)\n((?:    .*\n)*)", text):
        lines = [line.strip() for line in body.splitlines()]
        if heading.startswith("Position: "):
            club.begin(heading.removeprefix("Position: "))
            continue
        name, verb, result = re.fullmatch(r"(\w+) (\w+)(?: \((\w+)\))?:", heading).groups()
        person = club[name]
        if verb == "reads":
            assert result in (None, person.last.result), person.last
            for excerpt in " ... ".join(lines).split(" ... "):
                assert excerpt in person.last
        else:
            {"writes": person.write, "replies": person.reply}[verb]("\n".join(lines))


def order_examples(name):
    """From the columns of a page's tables that say what to write."""
    for table in re.findall(r"(?m)(?:^\|.*\n)+", (ROOT / "orders" / f"{name}.md").read_text()):
        head, _, *rows = ([cell.strip() for cell in row.split("|")] for row in table.splitlines())
        for at in (at for at, title in enumerate(head) if title in ("order", "write")):
            yield from (text for row in rows for text in re.findall("`([^`]+)`", row[at]))


@pytest.mark.parametrize(
    ("page", "game"), [("acquire", "acquire"), ("plans", "acquire"), ("1630", "1630")]
)
def test_every_order_in_a_table_is_read_as_one(page, game):
    examples = list(order_examples(page))
    assert examples
    for example in examples:
        items = read_line(example, [GAMES[game]])
        assert items and all(isinstance(item, GameOrder) for item in items), example
