"""Proves docs/adding-a-game.md: one class, its templates and a line in the registry are enough."""

import re
from pathlib import Path

import pytest

from adjudicator.games import GAMES
from tests.club import Club
from tests.games import test_conformance as conformance
from tests.third_game.guess import Guess


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(GAMES, "guess", Guess())


def test_it_conforms():
    conformance.test_random_games_end_keep_their_pieces_and_replay("guess", 3)
    conformance.test_a_view_is_the_same_whatever_its_reader_cannot_know("guess", 3)
    conformance.test_choices_defaults_and_bots_are_legal_and_change_nothing_in_place("guess", 3)
    conformance.test_games_of_defaults_and_of_drafted_mails_end("guess", 3)


def test_it_is_played_by_mail_from_hello_to_the_end(tmp_path):
    club = Club(tmp_path, f'templates = "{Path(__file__).parent}/templates"\n')
    ann, bob = club["Ann"], club["Bob"]
    assert "Guess, for 2 to 4 players" in ann.write("hello")
    ann.reply("create friday guess players 2\ninvite bob@example.org")
    assert "secret number wins" in bob.reply("rules guess")
    bob.reply("yes")
    assert "send it as your reply: guess 50" in ann.reply("guess 500")
    while mover := next((player for player in (ann, bob) if player.last.waiting), None):
        assert mover.reply(re.findall(r"guess \d+", mover.last.text)[-1]).result == "accepted"
    assert all(
        "Game over" in player.last.subject and ": right." in player.last for player in (ann, bob)
    )
