"""Whole conversations, held against stored transcripts. `pytest --update-golden` rewrites them."""

import secrets
from hashlib import sha256
from pathlib import Path

import pytest

from adjudicator.demo.client import new_mail, reply
from tests.games.playing import bot_record
from tests.golden.transcript import Transcript
from tests.rig.club import JUDGE

pytestmark = pytest.mark.slow

TURN = "play 7C\nbuy 1 Tower"
FIRST_TURN = "leader FRA\nwar FRA SPA\nplay FRA3\ndiscard AUS1 POL1"


@pytest.fixture(autouse=True)
def golden(club, request, monkeypatch):
    def seed(size):
        return sha256(f"{club.posted}".encode()).hexdigest()[: 2 * size]

    real = secrets.token_hex
    monkeypatch.setattr(secrets, "token_hex", lambda size: (seed if size == 16 else real)(size))
    transcript = Transcript(club)
    yield transcript
    file = Path(__file__).parent / f"transcripts/{request.node.name.removeprefix('test_')}.txt"
    if request.config.getoption("--update-golden"):
        file.write_text(transcript.text())
    assert transcript.text() == file.read_text()


@pytest.fixture
def table(club, golden):
    players = club.begin("two-chains")
    golden.lines.clear()
    return players


def correct(club, command):
    club["GM"].write(f"game friday\n{command}")
    club["GM"].reply("yes")


def play_out(club, golden, game):
    """The last move of a game between two or three."""
    record = bot_record(game, {"acquire": 2, "1630": 3}[game], "golden")
    players = club.begin(record.model_dump(), steps=len(record.log) - 1)
    golden.lines.clear()
    last = record.log[-1]
    players[record.players.index(last.player)].reply(last.order)
    return players


def test_hello_and_help(club):
    club["Ann"].write("hello")
    club["Ann"].reply("help\nhelp join\nlist")
    club["GM"].write("help master\nstatus")


def test_acquire_rules(club):
    club["Ann"].write("rules acquire")


def test_1630_orders(club):
    club["Ann"].write("help 1630")


def test_lobby(club):
    ann, bob, cy = club["Ann"], club["Bob"], club["Cy"]
    ann.write("create friday acquire players 3 rules=classic")
    ann.reply("yes\ninvite bob@example.org, cy@example.org")
    bob.reply("Let me ask at home")
    bob.reply("yes, as Rob")
    cy.reply("no")
    cy.write("list")
    bob.reply("leave")
    ann.reply("start")


def test_acquire_start(club, golden):
    golden.whole = True
    club["Ann"].write("hello")
    club["Ann"].reply("create friday acquire bots 1")


def test_acquire_turn(table, golden):
    golden.whole = True
    table[0].reply("Hi all,\nPlay c7.\nbuy 2 lux and 1 T\n\nSent from my phone")


def test_acquire_merger(table):
    ann, bob, cy = table
    cy.reply("if Tower is taken over: trade 2")
    ann.reply("play 3A\ntrade all\nbuy 3 Luxor")
    bob.reply("sell all")


def test_acquire_ahead(table):
    ann, bob, cy = table
    bob.reply("play 1D or 3H\nbuy 1 Luxor\nsay: Mine!")
    cy.reply("play 5H\nbuy none\nif Luxor is taken over: sell all")
    cy.reply("cancel all")
    ann.reply("preview\nplay 3A\nsell all\nbuy 3 Luxor")
    ann.reply(TURN)


@pytest.mark.slow
def test_acquire_end(club, golden):
    play_out(club, golden, "acquire")[0].reply("archive friday\nbuy none")


def test_refusals(table):
    ann, prompt = table[0], table[0].last
    ann.reply("play 9F, found Tower\nby 4 luxor\nend game")
    ann.reply("play 1D")
    ann.reply("Let me think")
    ann.reply("")
    ann.reply(f"{TURN}\nno wait")
    ann.reply(TURN)
    ann.reply("play 1G", to=prompt)


def test_1630_start(club, golden):
    golden.whole = True
    club["Ann"].write("hello")
    club["Ann"].reply("create friday 1630 bots 2")


def test_1630_vote(club, golden):
    ann, bob, cy = club.begin("1630-first-turn")
    golden.lines.clear()
    cy.reply("stance FRA yes best")
    ann.reply(f"preview\n{FIRST_TURN}")
    ann.reply(FIRST_TURN)
    bob.reply("no\nplay FRA1")


@pytest.mark.slow
def test_1630_end(club, golden):
    play_out(club, golden, "1630")


def test_without_a_key(table):
    ann = table[0]
    ann.write("play 1G\nbuy none")
    ann.reply("no")
    ann.write(TURN)
    ann.reply("Is that right?")
    ann.reply("yes")
    ann.reply("confirm")


def test_a_second_address(club, table):
    ann = table[0]
    ann.send(reply(ann.last.message, "work@example.org", ["play 7C"]))
    ann.reply("yes")
    ann.send(reply(ann.last.message, "work@example.org", ["say: From work."]))
    ann.reply("forget work@example.org\nset address annie@example.org")
    club["Annie"].reply("yes")


def test_talk_and_watching(club, table):
    eve = club["Eve"]
    eve.write("watch friday")
    eve.reply("yes")
    table[2].reply("set reports mine\nset format text")
    table[0].reply(f"say: Your go.\npress to Bob\npsst\nendpress\n{TURN}")
    eve.reply("unsubscribe")
    eve.reply("subscribe")


def test_history(table):
    table[1].reply("history turn 2\narchive friday\nsignoff\nresign")


def test_absence_and_resigning(table):
    ann = table[0]
    ann.reply("set timezone New York\naway until 20 March")
    ann.reply("back")
    ann.reply("resign")
    ann.reply("yes")


def test_deadlines(club, table):
    for hours in (48, 24, 24):
        club.wait(hours=hours)
    club["GM"].write("status")


def test_a_bounce(club, table):
    text = f"<ann@example.org>: 550 no such user\n\nOn Friday:\n{table[0].last.text}"
    club.post(new_mail("MAILER-DAEMON@example.org", JUDGE, "failure notice", text).as_bytes())
    club["GM"].reply("resend Ann")


def test_caps(club):
    for _ in range(6):
        club["Desk"].write("We have your request.")


@pytest.mark.settings("daily_budget = 6")
def test_the_budget(club, table):
    table[0].reply(TURN)
    table[1].reply("play 1D\nbuy none")
    club.wait(days=2)


def test_override_and_amend(club, table):
    club["GM"].write("override Ann: play 1D")
    correct(club, "override Ann: play 7C; buy none because she phoned")
    correct(club, "amend 3: buy 2 Tower")


def test_rollback_and_undo(club, table):
    correct(club, "rollback 6\nreshuffle")
    correct(club, "undo")


def test_adjust_and_reveal(club, table):
    correct(club, "adjust Bob cash +500")
    correct(club, "reveal")


def test_running_a_table(club, table):
    club["GM"].write("hello")
    club["GM"].reply("extend 2d\nannounce: Merry Christmas.\npause")
    club["GM"].reply("resume\nprocess turn 4")
    correct(club, "abort because the club has closed")


def test_replacing(club, table):
    correct(club, "replace Ann with di@example.org")
    club["Di"].reply("yes")
    correct(club, "replace Cy with bot")
