"""Follows the recipes of deploy/ as far as a machine without systemd or containers allows.

Their own lines are run, with the paths moved into a folder and `nobody` as the judge's user.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from adjudicator.demo.client import new_mail
from adjudicator.settings import settings_file
from tests.outside import ROOT
from tests.rig.installed import program

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not os.environ.get("CI"), reason="installs packages; set CI=true"),
]
ANN = "ann@rig.test"
DOCS = (ROOT / "docs/deploying.md").read_text()


def recipe(name, root=""):
    text = DOCS if name == "docs" else (ROOT / "deploy" / name).read_text()
    return re.sub(r"/(?:opt|etc|var/lib)/adjudicator", lambda path: f"{root}{path[0]}", text)


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def install(root):
    """The Containerfile's first stage, with Debian's Python, which every user can reach."""
    build = recipe("Containerfile", root).split("\nFROM ")[1]
    (source := root / "source").mkdir()
    for *names, target in map(str.split, re.findall(r"(?m)^COPY (.*)", build)):
        for name in names:
            copy = shutil.copytree if (ROOT / name).is_dir() else shutil.copy
            copy(ROOT / name, source / target)
    step = re.search(r"(?m)^RUN python (.*)", build)[1]
    run("sh", "-c", f"/usr/bin/python3 {step}", cwd=source, umask=0o022)
    for folder in (root / "etc/adjudicator", root / "var/lib/adjudicator"):
        folder.mkdir(parents=True)
        shutil.chown(folder, "nobody")


@pytest.fixture
def root(real_servers_installed):
    with tempfile.TemporaryDirectory(prefix="deploy") as folder:
        os.chmod(folder, 0o755)
        install(Path(folder))
        yield Path(folder)


def test_the_service_behind_the_postfix_pipe_answers_a_mail(root, rig):
    unit, pipe = (recipe(name, root) for name in ("adjudicator.service", "postfix-pipe"))
    (file := root / "adjudicator.service").write_text(unit)
    assert run(program("systemd-analyze"), "verify", file) == ""

    # Postfix has the judge's domain in mydestination, and checks its users as it does by default.
    shutil.copy(ROOT / "deploy/postfix-pipe", root / "opt/adjudicator")
    master, main = re.search(r"(?s)master.cf:\n(.*)# main.cf:\n(.*?)#\n", pipe).groups()
    defaults = ["mydestination = example.org", "smtpd_reject_unlisted_recipient = yes"]
    master = master.replace("#   ", "").replace("user=adjudicator", "user=nobody")
    rig.reconfigure([*defaults, *main.replace("#   ", "").splitlines()], master)
    mail = new_mail(ANN, "judge+tag@example.org", "", "list")
    rig.send(mail)
    rig.until(lambda: "status=deferred" in (rig.root / "postfix.log").read_text())

    places = "\n".join(re.findall(r"(?m)^    ((?:database|archive) = .*)", recipe("docs", root)))
    smtp = rig.write_settings().read_text().partition("[smtp]")[2]
    text = f'address = "judge@example.org"\n{places}\n[smtp]{smtp}'
    (root / "etc/adjudicator/adjudicator.toml").write_text(text)
    start = shlex.split(re.search("ExecStart=(.*)", unit)[1])
    as_service = {"user": "nobody", "cwd": re.search("WorkingDirectory=(.*)", unit)[1]}
    with subprocess.Popen(start, stderr=subprocess.DEVNULL, **as_service) as service:
        try:
            assert rig.next_mail(ANN).status == "Games"
            assert "judge+check@example.org arrived" in run(
                *start[:-1], "check", "--wait=60", **as_service
            )
            probe = json.loads(re.search(r"HEALTHCHECK .* CMD (.*)", recipe("Containerfile"))[1])
            run(*start[:-1], *probe[1:], **as_service)
        finally:
            service.terminate()
    assert service.returncode == 0


def test_compose_gives_the_workers_their_settings_as_typed(tmp_path, monkeypatch):
    password = 'pa$word ${x} #"1'
    lines = "\n".join(re.findall(r"(?m)^    (ADJUDICATOR_.*)", DOCS))
    (tmp_path / "judge.env").write_text(lines.replace("...", password))
    (tmp_path / ".env").write_text(
        re.search(r"`(POSTGRES_PASSWORD=.*?)`", DOCS)[1].replace("...", password)
    )
    shutil.copy(ROOT / "deploy/compose.yaml", tmp_path)
    resolved = run(program("docker-compose"), "config", "--format", "json", cwd=tmp_path)
    for name, value in json.loads(resolved)["services"]["worker"]["environment"].items():
        monkeypatch.setenv(name, value.replace("$$", "$"))  # as `config` writes a dollar sign
    loaded = settings_file.load(tmp_path / "absent.toml")
    assert loaded.server("imap").password == loaded.server("smtp").password == password
    assert os.environ["PGPASSWORD"] == password and loaded.masters == ["you@example.org"]
