"""Public reports through INN and mlmmj, and as tin shows them."""

import json
import shutil
import subprocess
import sys
import tempfile
from email import message_from_bytes, policy
from pathlib import Path

import pytest
from sqlmodel import update

from adjudicator.demo.client import reply
from adjudicator.mail.transport.news import nntplib
from adjudicator.store.tables import PostRow
from tests.publish.helpers import begin, play
from tests.rig import newsrig
from tests.rig.club import Club, shell
from tests.rig.installed import lacking
from tests.rig.terminal import Tin

pytestmark = pytest.mark.slow


class News:
    def __init__(self, root, *mailrig):
        self.root = root
        self.control("start", *mailrig)
        self.facts = json.loads((root / "news.json").read_text())

    def control(self, verb, *more):
        command = [sys.executable, newsrig.__file__, verb, self.root, *more]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)

    def settings(self, **changes):
        keys = {name: self.facts[name] for name in ("host", "port", "password")}
        keys |= {"username": self.facts["user"], "security": "none", "group": "rig.games"} | changes
        given = (f"{key} = {json.dumps(value)}\n" for key, value in keys.items() if value)
        return "[publish.news]\n" + "".join(given)

    def articles(self):
        with nntplib.NNTP(self.facts["host"], self.facts["port"], readermode=True) as link:
            _, count, first, _, _ = link.group("rig.games")
            lines = [link.article(number)[1].lines for number in range(first, first + count)]
        return [message_from_bytes(b"\n".join(one), policy=policy.default) for one in lines]


@pytest.fixture
def news(request, real_servers_installed):
    if not Path(newsrig.BIN, "innd").exists() or not shutil.which("mlmmj-receive"):
        lacking("INN and mlmmj")
    mailrig = [request.getfixturevalue("rig").root] if "rig" in request.fixturenames else []
    news = News(Path(tempfile.mkdtemp(prefix="news")), *mailrig)
    yield news
    news.control("kill")
    shutil.rmtree(news.root)


def test_a_thread_survives_an_outage_and_a_crash_and_reads_in_tin(news, tmp_path):
    club = Club(tmp_path, has_archive=False, sections=news.settings())
    (ann, *_), record = begin(club, chains="1999", powers_for="everyone")
    ann.reply("say: Grüße\npress\n.\n. and a line with a dot\nendpress")
    news.control("stop")
    play(club, record, 30)
    assert "connection was refused" in shell("health", cwd=tmp_path).stderr
    news.control("start")
    club.run()
    with club.judge.database.transaction() as session:  # as if it had died before each commit
        session.exec(update(PostRow).values(state="waiting", sent_at=None))
    play(club, record, None)
    first, *rest = news.articles()
    rounds = [f"friday (Acquire): round {number}" for number in range(1, len(rest))]
    assert [one["Subject"] for one in rest[:-1]] == rounds and "win" in rest[-1]["Subject"]
    assert {one["References"] for one in rest} == {first["Message-ID"]}
    assert "> Grüße" in rest[0].get_content() and "> . and a line" in rest[0].get_content()
    assert "public reports" not in shell("health", cwd=tmp_path).stderr
    with Tin(news, tmp_path / "reader").opened("rig.games") as tin:
        threads = tin.see("the start")
        assert "round 1" not in threads and str(len(rest) + 1) in threads
        tin.press("Enter")
        tin.see("This thread follows a game of Acquire", "Sackson and Zeta", "A letter is a chain")
        tin.press("Tab")
        tin.see("round 1", "Grüße")


def test_check_says_what_stops_a_post(news, tmp_path):
    def check(**changes):
        Club(tmp_path, sections=news.settings(**changes))
        done = shell("check", cwd=tmp_path)
        return done.stderr or done.stdout

    assert "rig.games takes our posts" in check()
    assert "it has no group rig.gaems" in check(group="rig.gaems")
    assert "rig.closed takes no posts" in check(group="rig.closed")
    assert "it refused the login" in check(password="wrong")
    assert "read, but not post" in check(password=None)
    assert "check 'port' and 'security'" in check(security="tls")
    assert not news.articles()


def test_a_list_passes_posts_on_and_its_answers_are_no_orders(rig, news):
    for member in ("reader@rig.test", rig.judge):
        subscribe = [shutil.which("mlmmj-sub"), "-L", news.facts["list_dir"], "-a", member, "-s"]
        subprocess.run(subscribe, check=True)
    rig.write_settings(top='publish.list = "reject@rig.test"')
    assert "list: SMTP server" in shell("check", cwd=rig.folder).stderr
    rig.write_settings(top=f'publish.list = "{news.facts["list"]}"')
    assert "the server takes mail to club@rig.test" in shell("check", cwd=rig.folder).stdout
    players = [f"--player={name} <{name.lower()}@rig.test>" for name in ("Ann", "Bob", "Cy")]
    record = Path(__file__).parents[2] / "orders/positions/two-chains.json"
    shell("game", "import", "friday", record, *players, cwd=rig.folder)
    shell("run", "--once", cwd=rig.folder)
    post = rig.next_mail("reader@rig.test")
    assert post.head["List-Id"] == "<club.rig.test>" and "A letter is a chain" in post
    rig.send(reply(post.message, "Ann <ann@rig.test>", ["play 7C", "buy none"]))
    assert "play 7C" in rig.next_mail("reader@rig.test")
    rig.until(lambda: len(rig.search(rig.judge, 'HEADER List-Id "club.rig.test"')) == 2)
    shell("run", "--once", cwd=rig.folder)
    listed = shell("mail", "list", cwd=rig.folder).stdout
    assert "our own public report" in listed and "written to the public list" in listed
    assert (
        json.loads(shell("game", "show", "friday", "--json", cwd=rig.folder).stdout)["steps"] == 8
    )
