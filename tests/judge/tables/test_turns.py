"""What players send and read during a game."""

import re

import pytest
from sqlalchemy.exc import OperationalError
from sqlmodel import select

from adjudicator.engine.chance import seed_hash
from adjudicator.engine.game import bot_mail
from adjudicator.judge import notify
from adjudicator.store.tables import InboundRow
from tests.games.playing import bot_record
from tests.rig.club import Club

TILE = re.compile(r"(?<![\w$,#-])(?:1[0-2]|[1-9])[A-I]\b")


@pytest.mark.every_report
def test_a_turn_brings_one_mail_to_each_player(table):
    table[0].reply("Hi all,\nPlay c7.\nbuy 2 lux and 1 T\n\nSent from my phone")
    (receipt,), (prompt,), (report,) = (player.unread() for player in table)
    assert "Sent from my phone" not in receipt and "You draw" in receipt
    assert "Ann buys 2 Luxor and 1 Tower for $800" in report and "You draw" not in report
    assert [mail.waiting for mail in (receipt, prompt, report)] == [False, True, False]
    assert prompt.status == "[friday] Your move, turn 5"
    assert prompt.text.startswith("Your move, Bob: place a tile, then buy shares.")
    assert report.status == "[friday] Waiting for Bob, turn 5"
    assert report.message["X-Adjudicator-Game"] == "friday"
    assert report.message["Auto-Submitted"] == "auto-generated"
    assert receipt.message["Auto-Submitted"] == "auto-replied"


def test_half_a_turn_troubles_nobody_else(table):
    ann, bob, _ = table
    assert "Your move, Ann: buy shares" in ann.reply("play 7C")
    assert bob.unread() == []


def test_a_refusal_is_private_and_its_mended_mail_is_accepted(club, table):
    ann, bob, _ = table
    answer = ann.reply("play 9F, found Tower\nbuy 4 luxor\nend game")
    assert answer.result == "refused"
    assert "> play 9F, found Tower" in answer
    assert bob.unread() == [] and len(club.log()) == 8
    mended = re.search(r"as your reply:\n\n(.*?)\n\n", answer.text, re.DOTALL)[1]
    assert mended.split("\n") == ["    play 9F", "    found American", "    buy 3 Luxor"]
    assert ann.reply(mended).result == "accepted"


def test_a_reply_without_orders_is_never_a_pass(club, table):
    assert "nothing has changed" in table[0].reply("Let me think")
    assert "empty" in table[0].reply("")
    assert len(club.log()) == 8


def test_signoff_ends_the_reading(club, table):
    table[0].reply("play 7C\nsignoff\nbuy 3 Tower")
    assert club.log()[-1] == "play 7C"


def test_a_preview_and_a_held_answer_show_no_other_seats_plans(club, table):
    ann, bob, cy = table
    mail = "preview\nplay 3A\ntrade all\nbuy 3 Luxor"
    before = ann.reply(mail).text.rpartition("key-")[0]
    bob.reply("if Tower is taken over: trade all")
    cy.reply("play 5H\nbuy 3 Luxor")
    assert len(ann.unread()) == 1
    assert ann.reply(mail).text.rpartition("key-")[0] == before
    assert len(club.log()) == 8


def test_history_numbers_the_steps_and_hides_the_draws_of_others(table):
    answer = table[1].reply("history")
    assert "Step 3: Ann buys 3 Tower for $600. TURN 2" in answer
    assert "You draw 5F" in answer and "3E" not in answer
    assert "Step 3" not in table[1].reply("history turn 2")


@pytest.mark.parametrize(("count", "rules"), [(2, "classic"), (5, "variant")])
@pytest.mark.slow
def test_no_mail_of_a_whole_game_names_a_hidden_tile(club, count, rules):
    record = bot_record("acquire", count, "5eed", rules=rules)
    players = club.begin(record.model_dump(), steps=0)
    assert seed_hash("5eed") in players[0].last
    while not (position := club.position()).over:
        state = position.state
        for seat, player in enumerate(players):
            known = {*state.board.cells, *state.discarded, *state.players[seat].hand}
            for mail in player.unread():
                assert set(TILE.findall(mail.text + mail.html)) <= known
                assert "seed 5eed" not in mail
            assert player.last.waiting == (seat in position.awaited)
        seat = position.awaited[0]
        answer = players[seat].reply("\n".join(bot_mail(position.game, position.view(seat))))
        assert answer.result == "accepted"
    for player in players:
        assert "Game over" in player.last.status
        assert "FINAL SCORES" in player.last and "seed 5eed" in player.last
    assert "is over" in players[0].reply("buy none")


def test_a_mail_that_breaks_the_judge_is_set_aside_whole(club, table, monkeypatch):
    club.expects_failures = True
    with monkeypatch.context() as patch:
        patch.setattr(notify, "new_key", lambda: 1 / 0)
        assert table[0].reply("play 7C\nbuy none") is None
    assert len(club.log()) == 8
    with club.judge.database.transaction() as session:
        assert "ZeroDivisionError" in session.exec(select(InboundRow.outcome)).one()
    assert table[0].reply("play 7C\nbuy none").result == "accepted"


def test_a_database_error_leaves_the_mail_waiting(club, table, monkeypatch):
    def full_disk():
        raise OperationalError("INSERT", None, OSError("disk full"))

    with monkeypatch.context() as patch, pytest.raises(OperationalError):
        patch.setattr(notify, "new_key", full_disk)
        table[0].reply("play 7C\nbuy none")
    club.run()
    assert club.log()[8:] == ["play 7C", "buy none"]
    assert len(table[0].unread()) == 1


@pytest.mark.long
def test_a_club_can_override_one_template_and_do_without_plus_addresses(tmp_path):
    (tmp_path / "ours/mail").mkdir(parents=True)
    (tmp_path / "ours/mail/welcome.j2").write_text('{{ page.p("We meet on Fridays.") }}')
    answer = Club(tmp_path, 'templates = "ours"\nplus_address = false\n')["Ann"].write("hello")
    assert "We meet on Fridays." in answer
    assert answer.message["Reply-To"] is None


@pytest.mark.parametrize(
    "line",
    ["Can I get a preview?", "press Bob: shall I do this?", "If nobody objects:", "please preview"],
)
def test_a_line_that_puts_the_orders_under_it_in_doubt_stops_them(club, table, line):
    table[0].reply(f"{line}\nplay 7C\nbuy none")
    assert len(club.log()) == 8 and table[1].unread() == []


def test_a_turn_sent_ahead_does_not_hide_a_merger(table):
    ann, _, cy = table
    cy.reply("play 5H\nbuy none")
    ann.reply("play 3A\nsell all")
    assert "You can answer now" in cy.last.status


def test_a_voter_who_has_answered_can_send_a_turn_ahead(club):
    ann, bob, _ = club.begin("1630-first-turn")
    ann.reply("war FRA SPA\ndiscard lowest")
    bob.reply("yes")
    assert bob.reply("war AUS POL\ndiscard lowest").result == "held"
