"""Mail is put into words after the judge has committed, and with no lock held."""

import asyncio
import json
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest

from adjudicator.outbox import attachments
from adjudicator.reports.render import Renderer
from tests.games.playing import bot_record
from tests.judge.inbox.test_trust import fresh, published_keys, signed  # noqa: F401
from tests.rig.club import Club, shell

TURN = "play 7C\nbuy none"


def club_with(folder, template, text):
    (file := folder / "ours" / template).parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)
    return Club(folder, 'templates = "ours"\n', has_archive=False)


def is_locked(club):
    if club.judge.database.path is None:
        pytest.skip("only SQLite has one lock for all")
    with closing(sqlite3.connect(club.judge.database.path, timeout=0)) as other:
        try:
            other.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return True
    return False


@pytest.mark.parametrize("fault", ["{{ nothing.here }}", "{{ 1 / 0 }}", "{% include 'gone.j2' %}"])
@pytest.mark.long
def test_a_broken_template_fails_one_mail_and_starts_no_clock(tmp_path, fault):
    broken = '{% if nick == "Bob" and turn == 5 %}' + fault + "{% endif %}"
    club = club_with(tmp_path, "acquire/prompt.j2", broken)
    ann, bob, _ = club.begin("two-chains")
    club.expects_failures = True
    assert ann.reply(TURN).result == "accepted" and "Ann places 7C" in ann.last
    club.wait(days=30)
    assert bob.unread() == [] and club.log()[8:] == ["play 7C", "buy none"]
    (told,) = club["GM"].mails
    assert "could not write mail o5 to bob@example.org" in told
    assert "cannot be written" in shell("health", cwd=tmp_path).stderr
    (failed,) = json.loads(shell("mail", "list", "--failed", "--json", cwd=tmp_path).stdout)
    assert (failed["state"], failed["subject"]) == ("failed", "[friday] Your move, turn 5")
    assert "prompt.j2" in shell("mail", "show", "o5", cwd=tmp_path).stdout

    mended = club_with(tmp_path, "acquire/prompt.j2", "")
    mended.now = club.now
    assert shell("mail", "retry", "o5", cwd=tmp_path).returncode == 0
    mended.run()
    assert "Deadline: Wed 16 Apr 2031" in mended["Bob"].last


@pytest.mark.long
def test_a_template_that_breaks_every_mail_ends_in_no_loop(tmp_path):
    club = club_with(tmp_path, "mail/letter.j2", "{{ nothing.here }}")
    club.expects_failures = True
    assert club["Ann"].write("hello") is None
    assert len(json.loads(shell("mail", "list", "--failed", "--json", cwd=tmp_path).stdout)) == 2


@pytest.mark.long
def test_broken_words_do_not_stop_a_correction(tmp_path):
    club = club_with(tmp_path, "acquire/words.j2", "")
    club.expects_failures = True
    club.begin("two-chains")
    done = shell("master", "friday", "override Ann: play 7C", "--yes", cwd=tmp_path)
    assert done.returncode == 0 and club.log()[8:] == ["play 7C"]


def test_no_lock_is_held_while_a_mail_is_written_or_a_key_looked_up(club, dns, monkeypatch):
    locks, page = [], Renderer.fill

    def watched(function):
        return lambda *words, **more: locks.append(is_locked(club)) or function(*words, **more)

    monkeypatch.setattr(Renderer, "fill", watched(page))
    monkeypatch.setattr("adjudicator.mail.parse.signatures.look_up", watched(dns.get))
    is_locked(club)
    assert club["Ann"].send(signed(fresh(club))).result == "accepted"
    assert locks == [False, False]


@pytest.mark.every_report
def test_a_mail_shows_the_game_as_it_was_when_queued(club, table):
    ann, bob, _ = table
    club.judge.receive(ann.draft(TURN).as_bytes())
    club.judge.receive(bob.draft("play 1D\nbuy none").as_bytes())
    asyncio.run(club.worker.judge_all())
    waiting = json.loads(shell("mail", "list", "--json", cwd=club.folder).stdout)
    assert "[friday] Your move, turn 5" in [mail["subject"] for mail in waiting]
    assert "Ann places 7C" in shell("mail", "show", "o4", "--raw", cwd=club.folder).stdout
    club.now += timedelta(hours=1)
    club.run()
    receipt, report = ann.unread()
    assert "Bob places" not in receipt and "waiting for Bob" in receipt
    assert "Bob places 1D" in report


@pytest.fixture
def last_order(club):
    record = bot_record("acquire", 2, "golden")
    players = club.begin(record.model_dump(), steps=len(record.log) - 1, name="ending")
    last = players[record.players.index(record.log[-1].player)]
    return last, last.draft(record.log[-1].order).as_bytes()


@pytest.mark.every_report
def test_other_games_go_on_while_a_replay_page_is_made(club, last_order, monkeypatch):
    ann, bob, _ = club.begin("two-chains")
    began, may_end, worker = asyncio.Event(), asyncio.Event(), club.worker

    async def write_slowly(mail, now):
        began.set()
        await may_end.wait()
        return worker.background.workshop.write_mail(mail, now)

    async def play_meanwhile():
        club.judge.receive(last_order[1])
        await worker.judge_all()
        writing = asyncio.create_task(worker.write_slow_mail())
        await began.wait()
        club.judge.receive(ann.draft(TURN).as_bytes())
        await worker.judge_all()
        await worker.dispatcher.send_all()
        sent = len(list((club.folder / "out/new").iterdir()))
        may_end.set()
        await writing
        return sent

    monkeypatch.setattr(attachments, "replay_page", lambda *_, **__: "page")
    monkeypatch.setattr(worker.dispatcher, "write_slowly", write_slowly)
    assert asyncio.run(play_meanwhile()) == 3
    club.run()
    assert bob.last.files["ending-replay.html"] == b"page"


def test_a_last_mail_that_is_written_after_a_rollback_shows_no_new_seed(
    club, last_order, monkeypatch
):
    monkeypatch.setattr(attachments, "replay_page", lambda *_, **__: "")
    player, raw = last_order
    club.judge.receive(raw)
    asyncio.run(club.worker.judge_all())
    club.judge.run_command("ending", "rollback 20", confirmed=True)
    club.run()
    ending, reopened = player.unread()
    assert "Game over" in ending.status and "took the game back" in reopened
    record = json.loads(ending.files["ending.json"])
    assert not record["corrections"] and club.log("ending")[-1].split()[-1] not in str(record)
