"""A turn through each provider's profile, and what the judge makes of a server's refusals."""

import asyncio
import json
import mailbox
import threading
from contextlib import suppress
from dataclasses import replace

import pytest

from adjudicator.demo.client import new_mail
from adjudicator.judge.service import wall_clock
from adjudicator.mail.transport.base import TransportError
from adjudicator.mail.transport.providers import PROVIDERS
from adjudicator.settings import settings_file
from adjudicator.worker.loop import Worker
from tests.rig.club import JUDGE, problems, shell
from tests.rig.profiles import PLAIN, PROFILES, Provider

TURN = "play 7C\nbuy 1 Tower"
EACH = pytest.mark.parametrize("profile", PROFILES.values(), ids=PROFILES)


@pytest.fixture
def host(club):
    """Moves the club to a provider, whose SMTP server runs in a thread."""
    loop, servers = asyncio.new_event_loop(), []
    (thread := threading.Thread(target=loop.run_forever)).start()

    def move_to(profile, top="", smtp=""):
        provider = Provider(profile, club.folder, JUDGE)
        opening = loop.create_server(provider.protocol, "127.0.0.1", 0)
        servers.append(server := asyncio.run_coroutine_threadsafe(opening, loop).result())
        section = f'host = "127.0.0.1"\nport = {server.sockets[0].getsockname()[1]}\n{smtp}'
        path = club.folder / "adjudicator.toml"
        text = path.read_text().replace('outbox = "out"', f'[smtp]\nsecurity = "none"\n{section}')
        path.write_text(top + text)
        loaded, update = settings_file.load(path), club.worker.archivist.update
        club.judge.database.close()
        club.judge, club.now = loaded.judge(lambda: club.now), wall_clock()
        club.worker = Worker(club.judge, loaded)
        club.worker.archivist.update = update
        return provider

    async def close():
        for server in servers:
            server.close()
        for task in (others := asyncio.all_tasks() - {asyncio.current_task()}):
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)

    yield move_to
    asyncio.run_coroutine_threadsafe(close(), loop).result()
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
    loop.close()


def as_init_would(club, profile):
    (folder := club.folder / "init").mkdir()
    assert shell("init", cwd=folder, stdin=f"judge@{profile.domain}\nsecret\n\n\n").returncode == 0
    written = settings_file.load(folder / "adjudicator.toml")
    assert (written.daily_budget or 10**6) < (profile.mails_a_day or 10**7)
    return f"plus_address = {json.dumps(written.plus_address)}\n"


def test_each_provider_that_init_offers_has_a_profile_with_sources():
    assert [name for name, one in PROFILES.items() if one.sources] == [p.name for p in PROVIDERS]


@EACH
def test_check_and_a_turn(club, host, profile):
    provider = host(profile, as_init_would(club, profile))
    done = shell("check", cwd=club.folder)
    assert done.returncode == 0 and f"a mail to {JUDGE} arrived" in done.stdout
    ann, bob, _ = club.begin("two-chains")
    if profile.vacation:
        away = ann.draft("play 1G")
        for name, value in profile.vacation.items():
            away[name] = value
        assert ann.send(away) is None
    order = ann.draft(TURN)
    answer = ann.send(provider.stamped(order.as_bytes(), ann.address, order["To"]))
    assert answer.result == "accepted"
    spam = mailbox.Maildir(club.folder / f"in/.{profile.spam_folder}")
    spam.add(provider.stamped(bob.draft("play 1D\nbuy none").as_bytes(), bob.address, JUDGE))
    club.run()
    assert club.log()[8:] == [*TURN.split("\n"), "play 1D", "buy none"] and problems(club) == ""


OF_SETTINGS = [
    ("RCPT", "554 5.7.1 <ann@example.org>: Relay access denied"),
    ("RCPT", "553 5.7.1 <judge@example.org>: Sender address rejected: not owned by user"),
    ("RCPT", "550 relay not permitted"),
    ("DATA", "554 Transaction failed"),
    ("RCPT", "550 Not today, thank you"),
    ("RCPT", "450 4.7.1 Error: sending rate limit exceeded"),
]


@pytest.mark.parametrize(
    "refusal", [*OF_SETTINGS, *(one for profile in PROFILES.values() for one in profile.refusals)]
)
@pytest.mark.every_report
def test_a_refusal_of_our_account_makes_mail_wait_however_long(club, host, refusal):
    provider = host(PLAIN)
    ann, bob, cy = club.begin("two-chains")
    provider.refusal = refusal
    for wait in (lambda: ann.reply(TURN), lambda: club.wait(days=6), lambda: club.wait(days=6)):
        with pytest.raises(TransportError):
            wait()
    assert "mail cannot leave" in problems(club)
    provider.refusal = ("", "")
    club.run()
    assert [len(one.unread()) for one in (ann, bob, cy)] == [
        1,
        1,
        1,
    ] and "Overdue" not in bob.last.status
    assert ["mail cannot leave" in mail for mail in club["Gm"].mails] == [True]
    assert problems(club) == ""


@pytest.mark.parametrize(
    ("refusal", "is_final"),
    [
        (("RCPT", "550 5.1.1 <sender.blockley@example.org>: Recipient address rejected"), True),
        (("RCPT", "550 Requested action not taken: mailbox unavailable"), True),
        (("RCPT", "550 5.1.1 User unknown in relay recipient table"), True),
        (("DATA", "554 Transaction failed"), True),
        (("DATA", "552 5.3.4 Message size exceeds fixed limit"), True),
        (("DATA", "554 5.7.1 Message rejected as spam"), False),
    ],
)
@pytest.mark.every_report
def test_a_refusal_of_one_mail_holds_up_no_other(club, host, refusal, is_final):
    provider = host(PLAIN)
    ann, bob, cy = club.begin("two-chains")
    provider.refusal, provider.only_to = refusal, [bob.address]
    for step in (lambda: ann.reply(TURN), lambda: club.wait(hours=1)):
        with suppress(TransportError):
            step()
    provider.refusal = ("", "")
    club.run()
    assert ann.unread() and cy.unread() and len(bob.unread()) == (not is_final)
    assert ("Mail to Bob does not arrive" if is_final else "mail cannot leave") in club["Gm"].last


def test_many_refused_recipients_hold_up_no_other(club, host):
    provider = host(PLAIN)
    ann = club.begin("two-chains")[0]
    provider.refusal = ("RCPT", "550 5.7.1 Recipient address rejected: blocked by policy")
    provider.only_to = [person.address for person in club.people.values()]
    for step in (lambda: ann.reply(TURN), lambda: club["Di"].write("hello")):
        with pytest.raises(TransportError):
            step()
    assert len(provider.outbox) == 1


@pytest.mark.slow
@pytest.mark.parametrize(("is_ever_confirmed", "copies"), [(True, 1), (False, 3)])
def test_a_server_that_is_slow_to_confirm_gets_few_copies(club, host, is_ever_confirmed, copies):
    provider = host(PLAIN, smtp="timeout_seconds = 0.5")
    keep = provider.handle_DATA

    async def slowly(server, *more):
        answer = await keep(server, *more)
        await asyncio.sleep(1) if is_ever_confirmed else server.transport.close()
        return answer

    provider.handle_DATA = slowly
    for step in (lambda: club["Ann"].write("list"), *[lambda: club.wait(hours=2)] * 5):
        with suppress(TransportError):
            step()
    assert len(club["Ann"].mails) == copies


@pytest.mark.parametrize("keeps_references", [True, False])
def test_a_bare_reply_counts_though_our_message_id_was_replaced(club, host, keeps_references):
    host(replace(PLAIN, replaces_message_id=True), "plus_address = false\n")
    ann = club.begin("two-chains")[0]

    def bare_reply(text):
        (mail := ann.draft(text)).set_content(text)
        if keeps_references:
            mail.replace_header("References", f"{ann.last.head['References']} {mail['References']}")
        return ann.send(mail)

    if not keeps_references:
        assert bare_reply(TURN).result == "held"
    assert bare_reply(TURN if keeps_references else "yes").result == "accepted"
    assert club.log()[8:] == TURN.split("\n") and ann.last.subject == "[friday] Acquire"


@pytest.mark.parametrize("stamp", ["X-Autoreply: yes\n", "List-Id: <judge.groups.example.org>\n"])
def test_check_finds_a_route_that_marks_every_mail(club, host, stamp):
    host(replace(PLAIN, stamps=stamp))
    done = shell("check", cwd=club.folder)
    assert done.returncode == 1 and "could be ignored, since it" in done.stderr


@pytest.mark.parametrize("allowed", [1, 3])
def test_a_long_queue_uses_as_many_connections_as_the_server_allows(club, host, allowed):
    provider, sessions = host(PLAIN), set()

    async def greet(server, session, envelope, name, responses):
        session.host_name = name
        if len(sessions) < allowed:
            sessions.add(session)
            return responses
        server.transport.close()
        return ["421 4.7.0 too many connections"]

    provider.handle_EHLO = greet
    for number in range(20):
        club.judge.receive(new_mail(f"p{number}@example.org", JUDGE, "", "list").as_bytes())
    club.run()
    assert [len(one.mails) for one in club.people.values()] == [1] * 20 and len(sessions) == allowed
