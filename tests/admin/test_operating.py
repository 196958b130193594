"""Setting a judge up, watching it, and backing it up."""

import json
import os
import shutil
import subprocess
import sys
from datetime import timedelta

import pytest
from sqlmodel import select

from adjudicator.demo.client import new_mail
from adjudicator.judge.service import wall_clock
from adjudicator.mail.transport.base import Rejected
from adjudicator.settings import settings_file
from adjudicator.store.tables import InboundRow
from tests.mail.test_troubles import spoil_sending
from tests.outside import ROOT
from tests.rig.club import JUDGE, Club, problems, shell
from tests.worker.test_real_servers import running_worker

TURN = "play 7C\nbuy 1 Tower"


def test_init_knows_a_provider_and_writes_a_private_file(tmp_path):
    answers = 'club\nClub@Gmail.com\np"ä\\ss\ngm@example.org\n'
    done = shell("init", cwd=tmp_path, stdin=answers)
    said = " ".join(done.stdout.split())
    assert "Sent folder" in said and "app password" in said and "'club' is not" in said
    loaded = settings_file.load(path := tmp_path / "adjudicator.toml")
    assert (loaded.server("smtp").host, loaded.server("imap").password) == (
        "smtp.gmail.com",
        'p"ä\\ss',
    )
    assert loaded.daily_budget < 500 and loaded.masters == ["gm@example.org"]
    assert path.stat().st_mode & 0o077 == 0
    assert "exists already" in shell("init", cwd=tmp_path, stdin=answers).stderr


@pytest.mark.parametrize(
    ("answers", "smtp"),
    [
        ("judge@example.org\n\n\n587\nsecret\n\n", ("smtp.example.org", 587)),
        ("judge@example.org\nimap.fastmail.com\nsecret\n\n", ("smtp.fastmail.com", 465)),
        ("judge@outlook.com\nclient\ntoken\n\n", ("smtp-mail.outlook.com", 587)),
    ],
)
def test_init_for_other_hosts(tmp_path, answers, smtp):
    assert shell("init", cwd=tmp_path, stdin=answers).returncode == 0
    server = settings_file.load(tmp_path / "adjudicator.toml").server("smtp")
    assert (server.host, server.port) == smtp


def test_init_asks_again_for_what_cannot_work(tmp_path):
    answers = "a+b@example.org\nmail.example.org:993\nmail.example.org\n\n\npw\na+b@example.org\n\n"
    assert "not a folder" in shell("--config", "no/a.toml", "init", cwd=tmp_path).stderr
    done = shell("--config", "a.toml", "init", cwd=tmp_path, stdin=answers)
    assert "'adjudicator --config a.toml check'" in done.stdout
    loaded = settings_file.load(tmp_path / "a.toml")
    assert (loaded.smtp.host, loaded.masters, loaded.plus_address) == (
        "mail.example.org",
        [],
        False,
    )


def test_init_that_is_cut_short_writes_nothing(tmp_path):
    assert shell("init", cwd=tmp_path, stdin="judge@example.org\n").returncode == 1
    assert list(tmp_path.iterdir()) == []


def test_check_sends_itself_mail_that_the_worker_ignores(rig):
    rig.write_settings()
    shell("run", "--once", cwd=rig.folder)
    done = shell("check", cwd=rig.folder)
    assert done.returncode == 0 and "a mail to judge+check@rig.test arrived" in done.stdout
    shell("run", "--once", cwd=rig.folder)
    assert len(rig.search(rig.judge, "ALL")) == 2


@pytest.mark.parametrize(
    ("change", "advice"),
    [
        ({"password": "wrong"}, "check 'username' and 'password'"),
        ({"ca_file": None}, "set 'ca_file'"),
    ],
)
def test_check_explains_a_failure_of_each_server(rig, change, advice):
    rig.write_settings(**change)
    done = shell("check", cwd=rig.folder)
    assert done.returncode == 1 and done.stdout.count(advice) == 2 and advice in done.stderr


def test_check_explains_a_wrong_port(rig):
    rig.write_settings(port=rig.facts["imap_port"])
    assert shell("check", cwd=rig.folder).stdout.count("check 'port' and 'security'") == 2


def test_check_explains_swapped_ports_and_a_file_that_is_no_certificate(rig):
    path = rig.write_settings()
    imap, smtp = (f"port = {rig.facts[name]}" for name in ("imaps_port", "smtps_port"))
    path.write_text(path.read_text().replace(imap, "@@").replace(smtp, imap).replace("@@", smtp))
    done = shell("check", cwd=rig.folder)
    assert done.stdout.count("check 'port'") == 2 and "Traceback" not in done.stderr
    rig.write_settings(ca_file=str(path))
    assert shell("check", cwd=rig.folder).stdout.count("no certificate in PEM form") == 2


@pytest.mark.long
def test_check_tells_that_there_is_no_inbox(tmp_path):
    (tmp_path / "adjudicator.toml").write_text(f'address = "{JUDGE}"\nmaildir.outbox = "out"')
    assert "only by 'deliver'" in shell("check", cwd=tmp_path).stdout


def test_check_finds_a_host_without_plus_addresses(rig):
    rig.write_settings()
    rig.drop_plus_addressing()
    done = shell("check", "--wait", "2", cwd=rig.folder)
    assert done.returncode == 1 and "plus_address = false" in done.stderr


def test_health_follows_the_polls_and_the_queues(club):
    def health():
        done = shell("health", "--json", cwd=club.folder)
        found = json.loads(done.stdout)
        assert done.returncode == (not found["healthy"])
        return found

    assert health()["problems"] == ["no worker has ever polled"]
    club.now = wall_clock() - timedelta(hours=1)
    club.run()
    club.judge.receive(new_mail("ann@example.org", JUDGE, "", "hello").as_bytes())
    late, stuck = health()["problems"]
    assert "last poll" in late and "waiting to be judged" in stuck
    club.wait(hours=1)
    assert health()["healthy"]


@pytest.mark.archive
def test_health_can_always_be_made_green_again(club, table, monkeypatch):
    def broken(*_):
        raise ValueError("a bug")

    club.now, club.expects_failures = wall_clock() - timedelta(hours=7), True
    shutil.rmtree(club.folder / "archive")
    (club.folder / "archive").write_text("in the way")
    spoil_sending(club, monkeypatch, "dee@example.org", Rejected("452 full", for_good=False))
    club["Dee"].write("hello")
    with monkeypatch.context() as patch:
        patch.setattr("adjudicator.judge.service.judge_mail", broken)
        table[0].reply(TURN)
    club.wait(hours=7)
    assert all(part in problems(club) for part in ("to be sent", "set aside", "archive"))
    stuck = json.loads(shell("mail", "list", "--failed", "--json", cwd=club.folder).stdout)
    assert len(stuck) == 2
    for mail in stuck:
        assert shell("mail", "drop", mail["id"], cwd=club.folder).returncode == 0
    (club.folder / "archive").unlink()
    club.run()
    assert problems(club) == ""
    assert "neither set aside nor" in shell("mail", "drop", "1", cwd=club.folder).stderr
    shell("mail", "retry", "2", cwd=club.folder)
    club.run()
    assert "play 7C" in club.log()


@pytest.mark.long
def test_health_answers_in_json_when_the_database_is_damaged(tmp_path):
    (tmp_path / "adjudicator.toml").write_text(f'address = "{JUDGE}"')
    (tmp_path / "judge.db").write_text("no database")
    done = shell("health", "--json", cwd=tmp_path)
    assert done.returncode == 1 and "not a database" in json.loads(done.stdout)["problems"][0]


@pytest.mark.settings("keep_mail_days = 30")
def test_old_mail_is_forgotten_but_still_known_as_a_repeat(club):
    ann = club.begin("two-chains", deadline="none")[0]
    raw = ann.draft(TURN).as_bytes()
    club.post(raw)
    club.wait(days=31)
    club.post(raw)
    with club.judge.database.transaction() as session:
        old, new = session.exec(select(InboundRow).order_by(InboundRow.id))
    assert old.raw == b"" and new.raw == raw and "repeats" in new.outcome
    assert "Ann" in ann.reply("history turn 4")
    assert "keep_mail_days" in shell("mail", "show", "1", cwd=club.folder).stdout
    assert "keep_mail_days" in shell("mail", "show", "1", "--raw", cwd=club.folder).stderr


@pytest.mark.slow
def test_backup_and_restore_beside_a_running_worker(club, table):
    ann = table[0]
    prompt = ann.last
    with running_worker(club.folder):
        assert shell("backup", "friday.db", cwd=club.folder).returncode == 0
        club.judge.receive(ann.draft(TURN).as_bytes())
        while len(club.log()) == 8:
            assert shell("backup", "meanwhile.db", cwd=club.folder).returncode == 0
        assert "before-restore-1.db" in shell("restore", "friday.db", cwd=club.folder).stdout
    assert len(club.log()) == 8 and (club.folder / "friday.db").stat().st_mode & 0o077 == 0
    club.run()
    assert ann.reply("play 1G\nbuy none", to=prompt).result == "accepted"
    shell("restore", "before-restore-1.db", cwd=club.folder)
    assert club.log()[8] == "play 7C"


def test_a_backup_moves_a_judge_to_postgresql_and_back(club, table, postgres):
    ann, bob, cy = table
    bob.reply("play 1D\nbuy 2 Luxor")
    shell("backup", club.folder / "move.db", cwd=club.folder)
    for name, top in (("pg", f'database = "{postgres.new_database()}"\n'), ("back", "")):
        (folder := club.folder / name).mkdir()
        moved = Club(folder, top)
        assert shell("restore", "../move.db", cwd=folder).returncode == 0
        moved.post((ann.draft(TURN) if top else cy.draft("play 5H\nbuy none")).as_bytes())
        assert shell("backup", "../move.db", cwd=folder).returncode == 0
    assert moved.log()[8::2] == ["play 7C", "play 1D", "play 5H"]


def test_the_database_of_a_judge_that_was_not_closed_is_restored_whole(club, table):
    table[0].reply(TURN)
    assert (club.folder / "judge.db-wal").stat().st_size
    (folder := club.folder / "moved").mkdir()
    moved = Club(folder)
    assert shell("restore", "../judge.db", cwd=folder).returncode == 0
    assert moved.log() == club.log()


def test_no_other_file_is_restored_or_overwritten(club, table):
    for command, file in (
        ("restore", "adjudicator.toml"),
        ("backup", "adjudicator.toml"),
        ("restore", "none"),
        ("restore", "judge.db"),
    ):
        done = shell(command, file, cwd=club.folder)
        assert done.returncode == 1 and file in done.stderr and "Traceback" not in done.stderr
    assert shell("game", "show", "friday", cwd=club.folder).returncode == 0


@pytest.mark.slow
def test_the_postfix_pipe_defers_a_mail_that_it_cannot_store(club):
    def pipe(settings_file):
        judge = os.path.join(os.path.dirname(sys.executable), "adjudicator")
        mail = new_mail("ann@example.org", JUDGE, "", "hello").as_bytes()
        command = [ROOT / "deploy/postfix-pipe", judge, club.folder / settings_file]
        return subprocess.run(command, input=mail, capture_output=True).returncode

    assert (pipe("missing.toml"), pipe("adjudicator.toml")) == (75, 0)
    club.run()
    assert len(club["Ann"].mails) == 1
