"""What is posted and when, with a Maildir for the list."""

import asyncio
import re

import pytest

from adjudicator.demo import client
from adjudicator.mail.transport.base import TransportError
from adjudicator.record.position import every_position
from tests.club.helpers import finish, master
from tests.publish.helpers import ADDRESS, LIST, TO_A_LIST, begin, play, posts, title
from tests.rig.club import JUDGE, Club, shell

pytestmark = pytest.mark.settings(TO_A_LIST)

TILE = re.compile(r"\b(?:1[0-2]|[1-9])[A-I]\b")


def turn_begins(record, turn):
    return next(len(one.steps) for one in every_position(record) if one.turn == turn)


@pytest.mark.parametrize("game", ["acquire", "1630"])
@pytest.mark.slow
def test_a_game_is_one_thread_with_a_post_a_round_and_no_secret(club, game):
    _, record = begin(club, game)
    play(club, record, 40)
    play(club, record, None)
    end = club.position()
    rounds = end.game.info.round_of(end.turn, 3)
    *before, last = map(title, posts(club))
    assert before == ["the start", *(f"round {n}" for n in range(1, rounds))] and "win" in last
    root = posts(club)[0].head["Message-ID"]
    assert {post.head["References"] for post in posts(club)[1:]} == {root}
    assert len({post.subject for post in posts(club)}) == 1
    for post in posts(club):
        assert not re.search("key-|5eed|You draw|Your (tiles|hand)", post.raw.decode(), re.I)
        assert not ADDRESS.search(post.text) and not post.message.is_multipart()
        assert set(TILE.findall(post.text)) <= {*TILE.findall(str(end.summary()["state"]))}
    told = " ".join(post.text for post in posts(club))
    assert game != "acquire" or re.findall(r"- Turn (\d+):", told) == [
        str(turn) for turn in range(1, end.turn + 1)
    ]


def test_press_goes_with_the_next_round_unless_it_is_private_or_removed(club):
    (ann, bob, _), record = begin(club)
    ann.reply("say: Grüße, write to ann@home.example\npress to Bob\nour plot\nendpress")
    bob.reply("say: Something rude")
    master(club, "game friday\nremove press 2")
    assert len(posts(club)) == 1
    play(club, record, turn_begins(record, 7))
    _, first, second = posts(club)
    assert "Ann writes: > Grüße, write to [address]" in first and "PRESS" not in second
    assert "plot" not in first and "rude" not in first


def test_a_correction_is_posted_and_so_is_the_round_that_is_played_again(club):
    _, record = begin(club)
    play(club, record, turn_begins(record, 4))
    master(club, f"game friday\nrollback {turn_begins(record, 3)} because gm@example.org slipped")
    assert "took the game back" in posts(club)[-1] and "slipped" not in posts(club)[-1]
    club.wait(hours=1)
    play(club, record, turn_begins(record, 4))
    assert [*map(title, posts(club))] == ["the start", "round 1", "a correction", "round 1"]
    assert len({post.head["Message-ID"] for post in posts(club)}) == 4


def test_an_abort_is_posted_without_its_reason_and_with_an_earlier_replacement(club):
    begin(club)
    master(club, "game friday\nreplace Cy with bot")
    master(club, "game friday\nabort because nobody has time")
    last = posts(club)[-1]
    assert title(last) == "ended without a result" and "nobody has time" not in last
    assert "A bot takes over Cy." in last


def test_an_unlisted_game_is_not_posted(club):
    club.begin("two-chains", listed="false")
    finish(club)
    assert not posts(club)


@pytest.mark.long
def test_games_that_ended_before_publishing_began_are_not_posted(tmp_path):
    before = Club(tmp_path, has_archive=False)
    before.begin("two-chains", name="old")
    finish(before)
    before.begin("two-chains")
    club = Club(tmp_path, f"{TO_A_LIST}\n", has_archive=False)
    club.run()
    assert not posts(club)
    finish(club, steps=9)
    assert [(post.subject, title(post)) for post in posts(club)] == [
        ("friday (Acquire)", "after round 1")
    ]


@pytest.mark.slow
def test_a_leagues_standings_have_a_thread_of_their_own(club):
    master(club, "league create spring acquire rounds 2 seats 3")
    for name in ("Ann", "Bob", "Cy"):
        master(club, "join spring", name)
    master(club, "league start spring")
    finish(club)
    finish(club)
    master(club, "game spring-r1t1\nadjust Ann cash +90000")
    master(club, "game spring-r1t1\nadjust Bob cash +200000")
    own = [post for post in posts(club) if post.subject == "The league spring (Acquire)"]
    assert [*map(title, own)][:4] == [
        *("round 1 begins", "round 2 begins", "final standings", "corrected standings")
    ]
    assert re.search(r"Ann +2 ", own[-1].text)


def test_an_answer_to_a_post_is_never_an_order(club, table):
    ann, post = table[0], posts(club)[0]
    key = ann.last.head["Message-ID"].strip("<").partition("@")[0]
    direct = client.reply(post.message, ann.sender, ["play 7C", "buy none", key])
    direct.replace_header("To", JUDGE)
    assert "You have answered a public report" in ann.send(direct)
    to_the_list = client.new_mail(ann.sender, f"{LIST}, {JUDGE}", "", f"play 7C\nbuy none\n{key}")
    assert ann.send(to_the_list) is None and len(club.log()) == 8
    assert ann.reply("play 7C\nbuy none").result == "accepted"


def down(club, monkeypatch):
    async def refuse(*_):
        raise TransportError("the list's server is down")

    monkeypatch.setattr(club.worker.list_outbox, "send", refuse)


def test_an_outage_loses_no_post_and_holds_up_no_mail(club, monkeypatch):
    down(club, monkeypatch)
    (ann, *_), record = begin(club)
    play(club, record, turn_begins(record, 4))
    assert ann.last.waiting and not posts(club)
    assert "public reports wait (the list's server" in shell("health", cwd=club.folder).stderr
    club.wait(hours=6)
    assert "Public reports do not reach club@example.org" in club["GM"].last
    monkeypatch.undo()
    club.run()
    assert [*map(title, posts(club))] == ["the start", "round 1"]


@pytest.mark.parametrize("comes_back", [True, False])
def test_after_a_crash_a_post_is_repeated_only_if_the_list_has_not_sent_it_back(
    club, monkeypatch, comes_back
):
    sent = []

    async def send_and_die(sender, recipient, raw):
        sent.append(raw)
        raise asyncio.CancelledError

    monkeypatch.setattr(club.worker.list_outbox, "send", send_and_die)
    with pytest.raises(asyncio.CancelledError):
        begin(club)
    monkeypatch.undo()
    club.post(sent[0]) if comes_back else club.run()
    repeats = [post.head["Message-ID"].encode() in sent[0] for post in posts(club)]
    assert repeats == ([] if comes_back else [True])


def test_a_post_that_bounces_is_told_to_the_masters_and_tried_again(club, table):
    head = f"From: MAILER-DAEMON@example.org\nTo: {JUDGE}\nSubject: Undelivered Mail\n\n"
    club.post(head.encode() + b"550 5.7.1 Only members may post\n\n" + posts(club)[0].raw)
    assert "has bounced: 550 5.7.1 Only members" in club["GM"].last and len(posts(club)) == 1
    club.wait(days=1)
    assert len(posts(club)) == 2


@pytest.mark.settings("daily_budget = 6")
def test_posts_leave_half_of_the_budget_to_the_players(club, table):
    assert not posts(club)
    club.wait(hours=25)
    assert len(posts(club)) == 1
