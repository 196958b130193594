"""Marks and comments, and the report on a club's own games."""

import json

import pytest

from adjudicator.judge.tables import lobby
from tests.club.helpers import about, master
from tests.games.playing import bot_record
from tests.rig.club import shell
from tests.rig.prepared import prepared_once


def ended(club, name="friday", seed="5eed", table=(), **options):
    record = bot_record("acquire", 3, seed, **options).model_dump()
    return club.begin(record, name=name, **dict(table))


@pytest.fixture
@prepared_once
def ann(club):
    """A player of a game that is over."""
    return ended(club)[0]


def report(club, *flags):
    done = shell("playtest", "acquire", "--club", "--games=5", "--jobs=1", *flags, cwd=club.folder)
    return done.stdout or done.stderr


def said(club):
    found = json.loads(report(club, "--json", "--games=2"))
    marks = [one["value"] for one in found["people"] if one["measure"] == "mark"]
    return marks, [one["comment"] for one in found["comments"]]


@pytest.mark.parametrize(
    ("text", "is_asked", "mark", "comments"),
    [
        ("mark 8\ncomment: Too long.", False, 8, ["Too long."]),
        ("8", False, 8, []),
        ("mark eight, comment: fun", False, 8, ["fun"]),
        ("mark 6 comment too slow", False, 6, ["too slow"]),
        ("mark 5\ncomment:\nBOB sulked. Ann", False, 5, ["[a player] sulked."]),
        ("Hi,\n10/10\nThanks,\nAnn", False, 10, []),
        ("Mark: 7 out of 10", False, 7, []),
        (
            "8/10, great fun but\nthe end dragged.\n\nAnn",
            True,
            8,
            ["great fun but the end dragged."],
        ),
        ("mark 6\nToo much luck for me.", True, 6, ["Too much luck for me."]),
        ("Good game! I'd give it a 9.", True, 9, ["Good game! I'd give it a 9."]),
        ("mark 4\ncomment: Dull.\n\nAnd long.", True, 4, ["Dull. And long."]),
    ],
)
def test_the_last_mail_is_answered_with_a_mark(club, ann, text, is_asked, mark, comments):
    assert "reply with a mark from 1 (poor) to 10" in ann.last
    assert ann.reply(text).result == ("held" if is_asked else "accepted")
    if is_asked:
        ann.reply("yes")
    assert said(club) == ([mark], comments)


@pytest.mark.parametrize(
    "text",
    [
        "mark 11",
        "mark 7.5",
        "7.5/10",
        "Well played, all 3 of you",
        "2 more games, please",
        "mark 0",
    ],
)
def test_what_is_no_mark_is_not_taken_for_one(club, ann, text):
    answer = ann.reply(text)
    assert "mark" not in answer.head["X-Adjudicator-Read"] and said(club) == ([], [])


def test_only_a_player_of_a_finished_game_marks_it(club, table):
    assert "played to its end" in table[0].reply("mark 8")
    ended(club, "over")
    assert "You have no seat" in master(club, "game over\nmark 8", "Zoe")


def test_an_erased_members_comment_goes(club, ann):
    ann.reply("mark 3\ncomment: I am Ann of Leeds.")
    assert "Ann of Leeds" in shell("person", "export", "ann@example.org", cwd=club.folder).stdout
    shell("person", "erase", "ann@example.org", "--yes", cwd=club.folder)
    assert said(club) == ([3], [])


@pytest.mark.slow
def test_the_report_keeps_rule_sets_and_bots_apart_and_is_fit_to_post(club):
    for number in range(5):
        ann, bob, _ = ended(club, f"large{number}", f"s{number}", rules="large")
        ann.reply(f"mark {number + 5}", to=about(ann, f"large{number}"))
    bob.reply("comment: Mail bob@home.example for a rematch.")
    ended(club, "classic", rules="classic")
    ended(club, "private", table={"listed": "false"})
    with club.judge.transaction() as tx:
        lobby.create_game(tx, "bots", "acquire", [], {"bots": "3"})
    text = report(club)
    assert max(map(len, text.splitlines())) <= 72 and "@" not in text and "Bob" not in text
    words = " ".join(text.split())
    assert "played 6 games of Acquire to the end by mail, in 2 ways" in words
    assert "the marks were 9, 8, 7, 6 and 5. Their average is 7.0 (5.0 to 9.0)" in words
    assert "left out 1 game in which a bot made moves and 1 private game" in words
    found = json.loads(report(club, "--json", "--option=rules=classic"))
    turns = {
        key: next(f for f in found[key] if f["measure"] == "turns")
        for key in ("people", "simulations")
    }
    assert (turns["people"]["games"], turns["simulations"]["games"]) == (1, 5)
    assert (turns["people"]["value"], turns["people"]["low"]) == (
        club.position("classic").turn,
        None,
    )
    assert "no such game" in report(club, "--players=6")
