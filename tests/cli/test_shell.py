"""The command, run as a process."""

import asyncio
import gc
import json
import re
from io import TextIOWrapper

import pytest

from adjudicator.demo.client import new_mail
from adjudicator.demo.servers import post_office
from tests.games.playing import GAMES
from tests.rig.club import JUDGE, position, real_shell, shell

PLAYERS = ["--player", "Ann <ann@example.org>", "--player", "Bob Lee <bob@example.org>"]


def test_a_game_is_created_played_exported_and_replayed(club):
    def run(*words, **more):
        done = shell(*words, cwd=club.folder, **more)
        assert done.returncode == 0, done.stderr
        return done.stdout

    run("game", "create", "Friday", "acquire", *PLAYERS, "--option", "rules=classic")
    club.run()
    mover = next(person for person in club.people.values() if person.last.waiting)
    order = re.search(r"(?m)^    (play .*)", mover.last.text)[1]
    run("deliver", stdin=mover.draft(order).as_string())
    run("run", "--once", "--now", "2031-03-15T09:00:00+01:00")
    assert "friday: acquire, running" in run("game", "list")
    (club.folder / "friday.json").write_text(run("game", "export", "friday"))
    entry = json.loads((club.folder / "friday.json").read_text())["log"][0]
    assert (entry["order"], entry["at"]) == (order, "2031-03-15T08:00:00+00:00")
    for more in (["--json"], ["--json", "--as", "bob lee"], ["--as", "Ann"]):
        shown = run("game", "show", "friday", *more)
        assert shown == run("replay", "friday.json", *more)
        assert ('"hand"' in shown or "YOUR TILES" in shown) == ("--as" in more)


def test_replay_reports_each_record_and_fails_after_the_last(tmp_path):
    good, bad = position("two-chains"), position("two-chains")
    bad["log"][1]["order"] = "buy 1 Tower"
    lines = "\r\n".join([json.dumps(bad), "", "{", json.dumps(good)])
    (tmp_path / "games.jsonl").write_text("\ufeff" + lines)
    done = shell("replay", "games.jsonl", "--json", cwd=tmp_path)
    first, second, third = map(json.loads, done.stdout.splitlines())
    assert first["error"]["step"] == 2
    assert "not valid JSON" in second["error"]["message"]
    assert (third["steps"], third["waiting_for"], done.returncode) == (8, ["Ann"], 1)


@pytest.mark.parametrize(
    ("words", "code", "cause"),
    [
        (["--config", "none.toml", "run"], 1, "no settings file none.toml"),
        (["replay", "none.json"], 1, "none.json: No such file"),
        (["game", "show", "none"], 1, "no game named 'none'"),
        (["game", "create", "x", "acquire", *PLAYERS[:2]], 1, "for 2 to 6 players"),
        (["game", "create", "x", "acquire", *PLAYERS[:2] * 2], 1, "already has a seat"),
        (["game", "create", "x", "acquire", "--player", "Ann"], 1, "Ann <ann@example.org>"),
        (["run", "--now", "2031-01-01"], 2, "needs --once"),
    ],
)
def test_a_failure_names_its_cause(club, words, code, cause):
    done = shell(*words, cwd=club.folder)
    assert (done.returncode, done.stdout) == (code, "")
    assert cause in done.stderr and "Traceback" not in done.stderr


def test_deliver_stores_the_mail_for_the_worker(club):
    mail = new_mail("ann@example.org", JUDGE, "help", "").as_string()
    assert shell("deliver", cwd=club.folder, stdin=f"From ann Fri\n{mail}").returncode == 0
    club.run()
    assert "COMMANDS" in club["Ann"].last


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_the_demo_plays_to_the_end_and_leaves_its_mails(tmp_path, game):
    done = real_shell("demo", game, cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    assert "The game is over" in done.stdout
    index = (tmp_path / f"demo-mail/{game}-1/index.html").read_text()
    assert index.count("Game over") == 4
    assert "Not accepted" not in index
    page = tmp_path / f"demo-mail/{game}-1/archive/games/demo/index.html"
    assert done.stdout.endswith(f"open {page.as_uri()}\n") and "Won by" in page.read_text()


@pytest.mark.slow
def test_the_demo_plays_a_season(tmp_path):
    done = real_shell("demo", "league", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    assert "The league spring is over" in done.stdout
    assert "Not accepted" not in (tmp_path / "demo-mail/league-1/index.html").read_text()
    games = (tmp_path / "demo-mail/league-1/archive/games").glob("*/record.json")
    assert len(list(games)) == 5


def test_the_demos_connections_outlive_a_garbage_collection():
    """Python 3.13 collects an unheld task here, and 3.11 does not."""

    async def ask_after_collecting():
        async with post_office(["judge@example.org"], lambda *_: None) as office:
            link = office.mailboxes["judge@example.org"]
            gc.collect()
            return await link.call(link.client.noop(), "NOOP")

    assert asyncio.run(ask_after_collecting())


@pytest.mark.slow
def test_a_person_takes_a_seat_in_the_demo(tmp_path):
    done = real_shell(
        "demo", "--play", cwd=tmp_path, stdin="yes\n\nbot\nbuy 9 tower\n\nbot\nquit\n"
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert "Your move, Guest" in done.stdout
    assert "Not accepted" in done.stdout


@pytest.mark.parametrize(
    "words", [["archive"], ["backup", "b.db"], ["run", "--once", "--now=2031-03-15"]]
)
def test_long_work_shows_progress_only_on_a_terminal(club, table, monkeypatch, words):
    assert shell(*words, cwd=club.folder).stderr == ""

    class Terminal(TextIOWrapper):
        def isatty(self):
            return True

    monkeypatch.setattr("tests.rig.club.TextIOWrapper", Terminal)
    monkeypatch.setenv("TERM", "xterm")
    assert re.search(
        r"Making the archive.*1/1|Copying.*0:00|Working.*0:00",
        shell(*words, cwd=club.folder).stderr,
    )
