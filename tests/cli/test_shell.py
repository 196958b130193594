"""The command, run as a process."""

import json
import re
from io import TextIOWrapper

import pytest

from adjudicator.demo.client import new_mail
from tests.games.playing import bot_record
from tests.rig.club import JUDGE, SETTINGS, position, shell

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


def test_an_export_in_the_shell_is_printed(club, table):
    printed = shell("master", "all", "export members", cwd=club.folder).stdout
    assert printed.splitlines() == shell("person", "list", cwd=club.folder).stdout.splitlines()
    assert "ann@example.org" in printed


def test_the_shell_lists_the_masters_commands(club):
    assert "'help master'" in shell("master", "all", "give Bob $5", cwd=club.folder).stderr
    assert "rollback STEP" in shell("master", "all", "help master", cwd=club.folder).stdout


def test_one_maildir_for_both_ways_is_refused(tmp_path):
    (tmp_path / "adjudicator.toml").write_text(SETTINGS.replace('"out"', '"in"'))
    assert "must be two folders" in shell("check", cwd=tmp_path).stderr


def test_importing_a_finished_record_says_that_it_is_over(club):
    (club.folder / "done.json").write_text(bot_record("acquire", 2, "done").dumps())
    done = shell("game", "import", "done", "done.json", *PLAYERS, cwd=club.folder)
    assert "done is over already" in done.stdout


@pytest.mark.parametrize("heading", ["E-mail 1 - Value", "Primary Email", "Email 1"])
def test_an_address_book_is_imported(club, heading):
    (club.folder / "book.csv").write_text(f"First Name,Last Name,{heading}\nJo,Ash,jo@example.org")
    shell("person", "import", "book.csv", "--yes", cwd=club.folder)
    assert "jo@example.org" in shell("person", "list", cwd=club.folder).stdout
