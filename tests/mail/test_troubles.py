"""One mail goes wrong, the rest go on, and `adjudicator mail` tells and mends it."""

import json
import sqlite3
from datetime import timedelta

import pytest
from sqlalchemy.exc import OperationalError

from adjudicator.demo.client import new_mail
from adjudicator.judge.tables.autoplay import Match
from adjudicator.mail.keys import find_keys
from adjudicator.mail.transport.base import Interrupted, Rejected
from adjudicator.store import games
from tests.rig.club import JUDGE, shell

TURN = "play 7C\nbuy 1 Tower"


def mail_command(club, *words):
    return shell("mail", *words, cwd=club.folder)


def spoil_sending(club, monkeypatch, address, error):
    send = club.worker.outbox.send

    async def spoilt(sender, recipient, raw):
        if recipient == address:
            raise error
        await send(sender, recipient, raw)

    monkeypatch.setattr(club.worker.outbox, "send", spoilt)


def test_a_mail_that_is_set_aside_can_be_retried_once(club, table, monkeypatch, caplog):
    ann, bob, _ = table
    club.expects_failures, key, seed = True, find_keys(ann.last.text)[0], "ab" * 16

    def fail(*_):
        raise RuntimeError(f"a bug near {key} and {seed}")

    with monkeypatch.context() as patch:
        patch.setattr(Match, "follow", fail)
        ann.reply(TURN)
    assert "Mail 1, from ann@example.org, met an error" in club["Gm"].last
    club.now += timedelta(days=30)
    club.run()
    assert ann.unread() == []  # no reminder, and no default orders
    assert bob.reply("status").result == "accepted"
    shown = mail_command(club, "show", "1").stdout
    assert "from ann@example.org" in shown and "set aside: RuntimeError" in shown
    assert "buy 1 Tower" in shown
    assert not any(secret in shown + caplog.text for secret in (key, seed))

    assert mail_command(club, "retry", "1").returncode == 0
    club.run()
    assert club.log()[8:] == TURN.split("\n")
    assert "never judged twice" in mail_command(club, "retry", "1").stderr


def test_an_order_that_was_taken_for_a_robots_can_be_forced_through(club, table):
    order = table[0].draft(TURN)
    order["X-Autoreply"] = "yes"
    assert table[0].send(order) is None
    assert "play 7C" in mail_command(club, "show", "1").stdout
    assert "marked as automatic" in mail_command(club, "retry", "1").stderr
    assert mail_command(club, "retry", "1", "--force").returncode == 0
    club.run()
    assert table[0].last.result == "accepted" and "play 7C" in club.log()


def test_a_game_that_cannot_be_read_blocks_no_other(club, table):
    club.expects_failures, friday = True, table[0].last
    club.begin("two-chains", name="sunday")
    with club.judge.transaction() as tx:
        games.named(tx.session, "friday").kind = "lost"
    sunday = table[0].last
    table[0].reply(TURN, to=friday)
    assert "met an error and is set aside" in club["Gm"].last
    assert table[0].reply(TURN, to=sunday).result == "accepted"


@pytest.mark.every_report
def test_only_the_report_that_failed_is_sent_again(club, table, monkeypatch):
    ann, bob, cy = table
    with monkeypatch.context() as patch:
        spoil_sending(club, patch, cy.address, Rejected("550 full \udcff\x1b[2J", for_good=True))
        ann.reply(TURN)
    (failed,) = json.loads(mail_command(club, "list", "--failed", "--json").stdout)
    assert (failed["address"], failed["outcome"]) == (cy.address, "failed: 550 full [2J")
    mail_command(club, "retry", failed["id"])
    club.run()
    assert [len(player.unread()) for player in (ann, bob, cy)] == [1, 1, 1]


@pytest.mark.every_report
def test_a_mail_on_which_the_server_always_hangs_up_lets_the_others_by(club, table, monkeypatch):
    ann, bob, cy = table
    with monkeypatch.context() as patch:
        spoil_sending(club, patch, ann.address, Interrupted("lost"))
        (club.folder / "in/new/turn").write_bytes(ann.draft(TURN).as_bytes())
        for _ in range(3):
            with pytest.raises(Interrupted):
                club.run()
        club.run()
    assert [len(player.unread()) for player in (ann, bob, cy)] == [0, 1, 1]
    club.now += timedelta(hours=1)
    club.run()
    assert ann.last.result == "accepted"


def test_a_disk_that_fills_just_after_a_sending_repeats_nothing(club, monkeypatch):
    send = club.worker.outbox.send

    def full():
        raise OperationalError("", None, sqlite3.OperationalError("database or disk is full"))

    async def send_then_fill(*mail):
        await send(*mail)
        monkeypatch.setattr(club.worker.database, "transaction", full)

    monkeypatch.setattr(club.worker.outbox, "send", send_then_fill)
    with pytest.raises(OperationalError):
        club["Ann"].write("list")
    monkeypatch.undo()
    club.run()
    assert len(club["Ann"].mails) == 1


@pytest.mark.parametrize(("has_key", "failures"), [(True, 1), (False, 0)])
def test_a_bounce_counts_only_with_our_key(club, table, has_key, failures):
    ann = table[0]
    text = f"<{ann.address}>: 550 no such user\n\n{ann.last.text if has_key else ''}"
    club.post(new_mail("MAILER-DAEMON@example.org", JUDGE, "failure notice", text).as_bytes())
    listed = json.loads(mail_command(club, "list", "--failed", "--json").stdout)
    assert [mail["outcome"] for mail in listed] == [
        "failed: It bounced: 550 no such user"
    ] * failures
    assert ann.unread() == []
    assert ["Mail to Ann does not arrive" in mail for mail in club["Gm"].mails] == [True] * failures


def test_a_senders_text_cannot_steer_the_terminal(club):
    club.post(b"From: x@example.org\nSubject: =?utf-8?q?=1B[2J=0Ahi?=\n\n\x1b]0;title\x07")
    for words in (["list"], ["show", "1"]):
        assert "[2J hi" in (out := mail_command(club, *words).stdout) and "\x1b" not in out
