"""Every kind of question has an answer in every kind of position, and none shows a secret."""

import re
from dataclasses import replace
from itertools import product

import pytest

from adjudicator.engine.game import bot_move
from adjudicator.judge.asking.examples import ASK, read_book
from adjudicator.notices import Envelope, Letter, Receipt, SeatSummary
from adjudicator.notices.asking import Query, Thanked
from adjudicator.outbox.writer import Writer
from adjudicator.reports.page import Page
from adjudicator.reports.render import BUILT_IN
from tests.club.helpers import master

PIECES = {
    "acquire": [
        {},
        {"CHAIN": ["Tower"], "TILE": ["3A"], "MEMBER": ["Bob"], "NUMBER": ["2"]},
        {"CHAIN": ["Luxor", "Imperial"], "TILE": ["12I", "6E"], "NUMBER": ["40"]},
    ],
    "1630": [
        {},
        {"POWER": ["FRA"], "CARD": ["ASSASSIN", "FRA3"], "MEMBER": ["Bob"]},
        {"POWER": ["SPA", "FRA"], "CARD": ["LEADER"], "NUMBER": ["2"]},
    ],
}


def answers(club, game, seat, table=None, position=None):
    """Return the text of each answer, as it would be written for that seat."""
    kinds = [one for one in read_book([BUILT_IN], [game]).intents.values() if one.is_question]
    queries = [
        Query(
            one.name, "answers" if one.kind == ASK else "glossary", club.now, game, pieces, counts
        )
        for one, pieces in product(kinds, PIECES[game])
        for counts in [dict.fromkeys(pieces.get("CHAIN", ()), 2)]
    ]
    own = None
    if seat is not None:
        prompt = next((one for one in position.prompts if one.seat == seat), None)
        own = SeatSummary(seat, table.nicks[seat], prompt)
    apart = [one for query in queries for one in (query, Thanked())]  # or like answers would merge
    letter = Letter(Envelope(table, own), [Receipt(), *apart])
    with club.judge.database.reading() as session:
        facts = Writer(club.judge.config, club.settings.renderer)._facts(session, letter)
        facts._position = position
        page = club.settings.renderer.fill(Page("text"), "mail/responses.j2", facts.top())
    texts = [block.text for block in page.blocks if not block.text.startswith("Noted, with")]
    assert len(texts) >= len(queries) and "I have no answer to that." not in texts
    return texts


def moments(position):
    """Yield the opening, a later position with each kind of decision, and the end."""
    seen = set()
    while not position.over:
        prompt = next(one for one in position.prompts if one.awaited)
        if prompt.decision not in seen and not 0 < len(position.steps) < 25:
            seen.add(prompt.decision)
            yield position
        position = position.after(prompt.seat, bot_move(position.game, position.view(prompt.seat)))
    yield position


@pytest.mark.parametrize("words", ["acquire bot=easy", "1630 bot=easy", "1630 version=1 bot=easy"])
def test_every_question_has_an_answer_that_no_secret_changes(club, words):
    game = words.split()[0]
    master(club, f"create friday {words} players 3", "Ann")
    assert answers(club, game, None)
    for name in ("Bob", "Cy"):
        master(club, "join friday", name)
    with club.judge.transaction() as tx:
        table, start = tx.table_named("friday").summary(), tx.table_named("friday").position
    for at, position in enumerate(moments(start)):
        seat = (position.awaited or [0])[0] if at % 3 else [None, 1][at % 2]
        texts = answers(club, game, seat, table, position)
        assert not [
            text for text in texts if re.search(r"None\b(?! is| of)| [,.]|\w\.\.(?!\.)", text)
        ]
        if not position.over:
            other = replace(position, state=position.game.disguise(position.state, seat, "another"))
            assert answers(club, game, seat, table, other) == texts
