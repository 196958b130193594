"""What big providers ask for: OAuth 2, and a look into the spam folder."""

import asyncio
import json
import subprocess
import sys
from contextlib import contextmanager
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest

from adjudicator.demo.client import new_mail, reply
from adjudicator.mail.transport.base import TransportError
from adjudicator.mail.transport.oauth import OAuthTokens
from adjudicator.settings import settings_file
from tests.mail import hostile
from tests.rig.club import SETTINGS, shell
from tests.rig.tokens import token_server

ANN = "ann@rig.test"
BROWSER = build_opener(ProxyHandler({}))


@pytest.fixture
def tokens():
    with token_server() as server:
        yield server


def run(rig):
    return shell("run", "--once", cwd=rig.folder)


def source_of(folder, tokens, more="", clock=lambda: 0):
    (path := folder / "adjudicator.toml").write_text(SETTINGS + tokens.settings + more)
    loaded = settings_file.load(path)
    kept = loaded.oauth.stored_token(loaded.judge().database, loaded.address)
    return OAuthTokens(loaded.oauth.client, kept, clock)


@pytest.mark.long
def test_a_token_is_kept_until_shortly_before_it_ends(tmp_path, tokens):
    now = [0]
    source = source_of(tmp_path, tokens, 'refresh_token = "refresh-0"', lambda: now[0])
    for now[0], issued in ((0, 1), (3000, 1), (3500, 2)):
        assert asyncio.run(source()) == "access"
        assert tokens.issued == issued


@pytest.mark.long
def test_a_worker_that_takes_over_and_a_restored_judge_use_the_newest_token(tmp_path, tokens):
    leader, standby = (source_of(tmp_path, tokens, 'refresh_token = "refresh-0"') for _ in "ab")
    shell("backup", "old.db", cwd=tmp_path)
    assert [asyncio.run(source()) for source in (leader, standby)] == ["access"] * 2
    shell("restore", "old.db", cwd=tmp_path)
    leader.forget()
    assert asyncio.run(leader()) == "access" and tokens.issued == 3


@pytest.mark.parametrize(
    ("given", "why"), [('refresh_token = "revoked-secret"', "has expired"), ("", "no OAuth token")]
)
@pytest.mark.long
def test_a_revoked_or_missing_token_leads_to_login(tmp_path, tokens, given, why):
    with pytest.raises(TransportError, match=f"{why}.*adjudicator login") as error:
        asyncio.run(source_of(tmp_path, tokens, given)())
    assert "revoked-secret" not in str(error.value)


@contextmanager
def logging_in(folder):
    """The command, and the address that it prints."""
    command = [sys.executable, "-m", "adjudicator", "login", "--no-browser"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, cwd=folder, text=True, **pipes) as login:
        try:
            yield login, next(line for line in login.stdout if line.startswith("http")).strip()
        finally:
            login.kill()


@pytest.mark.slow
@pytest.mark.parametrize("way", ["browser", "pasted"])
def test_login_gets_the_first_token(tmp_path, tokens, way):
    source = source_of(tmp_path, tokens)
    with logging_in(tmp_path) as (login, page):
        back = tokens.consent(page)
        with pytest.raises(HTTPError, match="404"):
            BROWSER.open(back.replace("state=", "state=x"))
        if way == "browser":
            assert b"close this page" in BROWSER.open(back).read()
        else:
            print(page[:30], f" {back}\r", sep="\n", file=login.stdin, flush=True)
        assert login.wait(30) == 0
        said = login.stdout.read() + login.stderr.read()
    assert ("not the address" in said) == (way == "pasted") and "refresh-" not in said
    assert asyncio.run(source()) == "access"


@pytest.mark.slow
def test_a_login_that_is_declined_says_so(tmp_path, tokens):
    source_of(tmp_path, tokens)
    with logging_in(tmp_path) as (login, page):
        BROWSER.open(tokens.consent(page).replace("code=", "error=access_denied&x="))
        assert login.wait(30) == 1 and "refused the login: access_denied" in login.stderr.read()


def test_init_leads_to_login(tmp_path):
    done = shell("init", cwd=tmp_path, stdin="judge@outlook.com\nclient\n\n\n")
    assert "Now sign in with 'adjudicator login'" in done.stdout
    endpoints = settings_file.load(tmp_path / "adjudicator.toml").oauth.client.endpoints
    assert endpoints.auth_url.endswith("/v2.0/authorize") and "SMTP.Send" in endpoints.scope


def test_both_servers_take_a_token_and_the_newest_refresh_token_is_kept(rig, tokens):
    path = rig.write_settings(password=None)
    keys = 'client_id = "club"\nclient_secret = "hush"\nrefresh_token = "refresh-0"'
    path.write_text(f'{path.read_text()}[oauth]\ntoken_url = "{tokens.url}"\n{keys}\n')
    done = run(rig)
    assert done.returncode == 1
    assert "IMAP" in done.stderr and "scopes of the [oauth] token" in done.stderr

    tokens.access_token = rig.facts["password"]
    assert run(rig).stderr == ""
    rig.put("INBOX", new_mail(ANN, rig.judge, "", "list").as_bytes())
    assert run(rig).stderr == ""
    assert rig.next_mail(ANN).subject == "Games"
    assert tokens.issued == 3


def test_of_the_spam_folder_only_mail_with_a_key_is_read(rig):
    rig.write_settings()
    run(rig)
    rig.put("INBOX", new_mail(ANN, rig.judge, "", "hello").as_bytes())
    run(rig)
    answer = reply(rig.next_mail(ANN).message, ANN, ["list"]).as_bytes()
    rig.put("Junk", new_mail(ANN, rig.judge, "", "help\nkey-aaaaaaaaaaaaaaaa").as_bytes())
    rig.put("Junk", answer)
    assert run(rig).stderr == ""
    assert rig.next_mail(ANN).subject == "Games"
    rig.put("INBOX", answer)  # someone has pressed "not spam"
    run(rig)
    listed = json.loads(shell("mail", "list", "--json", cwd=rig.folder).stdout)
    outcomes = [mail["outcome"] for mail in listed if mail["direction"] == "in"]
    assert outcomes == ["accepted", "accepted", "ignored: it repeats mail 2"]
    rig.mailbox(rig.judge).select("Junk")
    assert rig.search(rig.judge, "UNSEEN") == ["1"]


def test_a_mail_that_is_too_large_is_refused_without_being_fetched(rig):
    rig.write_settings()
    run(rig)
    rig.put("INBOX", hostile.with_photos(51, head=f"From: {ANN}\r\n".encode()))
    assert run(rig).stderr == ""
    assert "50 MB" in rig.next_mail(ANN)
    assert sum(file.stat().st_size for file in rig.folder.glob("judge.db*")) < 2_000_000


def test_a_real_bounce_is_tied_to_its_mail(rig):
    rig.write_settings()
    run(rig)
    rig.put("INBOX", new_mail("bounce@rig.test", rig.judge, "", "hello").as_bytes())
    run(rig)
    rig.until(lambda: len(rig.search(rig.judge, "ALL")) == 2)
    run(rig)
    (failed,) = json.loads(shell("mail", "list", "--failed", "--json", cwd=rig.folder).stdout)
    assert failed["address"] == "bounce@rig.test"
    assert "It bounced" in failed["outcome"] and "no such user" in failed["outcome"]
