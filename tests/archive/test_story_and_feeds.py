"""A game's story, the feeds, and a front page that does not grow with the club."""

import lzma
import re

import feedparser
import pytest

from adjudicator.archive import front, update
from tests.archive.test_archive import assert_a_rebuild_gives_the_same, assert_links_work, kept
from tests.browser import browsing
from tests.club.helpers import finish, master
from tests.games.playing import bot_record
from tests.outside import ROOT
from tests.publish.helpers import begin, play
from tests.rig.club import Club, shell

pytestmark = [pytest.mark.archive, pytest.mark.slow]


def story(club, name="friday"):
    page = kept(club)[f"games/{name}/index.html"]
    return re.findall(r'<a class="(\w+)" href="replay.html#step=(\d+)">(.*?)</a>', page)


def test_a_games_page_opens_with_its_story_and_states_its_rules(club, table):
    club.begin("two-chains", name="rich", starting_cash="20000")
    assert "(house rules)" in (rich := kept(club)["games/rich/index.html"]) and "$20,000" in rich
    table[0].reply("play 3A\nsell all\nbuy none", to=table[0].mails[0])
    for command in (
        "replace Bob with bot",
        "reveal",
        "adjust Cy cash +100",
        "abort",
    ):
        master(club, f"game friday\n{command}")
    assert story(club) == [
        ("lead", "5", "Bob takes the lead."),
        ("event", "9", "Luxor takes over Tower."),
        ("replacement", "10", "A bot takes over Bob."),
        ("correction", "11", story(club)[3][2]),
        ("reveal", "11", "The game master looks at every seat&#39;s secrets."),
        ("abort", "12", "The game master ends the game without a result."),
    ]
    with browsing() as page:
        page.goto((club.folder / "archive/games/friday/index.html").as_uri())
        page.click("text=Luxor takes over Tower.")
        page.wait_for_selector("#log .marked[aria-current]:has-text('Ann places 3A')")
        page.select_option("#jump", label="Turn 4: A bot takes over Bob.")
        assert page.url.endswith("#step=10")
        page.evaluate("() => { navigator.clipboard.writeText = (t) => { window.copied = t } }")
        page.click("#copy")
        assert page.evaluate("window.copied") == page.url


def test_a_win_is_shown_for_whoever_it_counts_for(club, table):
    for nick in ("Ann", "Bob", "Cy"):
        master(club, f"game friday\nreplace {nick} with bot")
    assert re.search(r"Won by \w+ \(bot\)", kept(club)["games/friday/index.html"])


def test_a_turns_page_tells_all_that_its_position_shows(club):
    club.begin(bot_record("1630", 3, "5eed").model_dump(), 30)
    last_of_round = kept(club)["games/friday/turn-4.txt"]
    assert "WHAT HAPPENED: ROUND 1" in last_of_round and "After round 1" in last_of_round
    assert "<h3>Round 2</h3>" in kept(club)["games/friday/index.html"]


@pytest.mark.settings('archive_url = "https://club.example/games"')
def test_the_feeds_have_an_entry_a_round_and_keep_their_ids(club):
    (ann, *_), record = begin(club)
    ann.reply("say: <b>&amp; \uffff</b>")
    club.wait(hours=1)
    play(club, record, 20)
    early = feedparser.parse(kept(club)["games/friday/feed.xml"])
    club.wait(hours=1)
    play(club, record, None)
    own, whole = (feedparser.parse(kept(club)[f"{at}feed.xml"]) for at in ("games/friday/", ""))
    assert [(one.bozo, one.version) for one in (own, whole)] == [(False, "atom10")] * 2
    rounds = [f"friday: round {n + 1}" for n in range((club.position().turn + 2) // 3)]
    titles = [one.title for one in reversed(own.entries)]
    assert titles == ["friday: the start", *rounds, "friday: the result"]
    assert {one.id for one in early.entries} < {one.id for one in own.entries}
    assert "Ann says: &lt;b&gt;&amp;amp;" in own.entries[-2].content[0].value
    assert whole.entries[0].link == "https://club.example/games/games/friday/index.html"
    assert whole.entries[0].summary.startswith("Won by")


def test_the_front_page_links_members_and_keeps_the_games_apart(club):
    club.begin(bot_record("1630", 3, "5eed").model_dump(), name="war")
    club.begin("two-chains")
    finish(club)
    players = ("--player=Ann <other@example.org>", "--player=Bob <bob@example.org>")
    shell("game", "create", "two", "acquire", *players, cwd=club.folder)
    club.run()
    page = kept(club)["index.html"]
    games = page.partition("</tbody>")[0]
    assert "Ann (Ann2)" in games and games.count('index.html">Bob</a>') == 3
    assert re.findall("<h2>Results in (.*)</h2>", page) == ["1630 Something", "Acquire"]
    assert_a_rebuild_gives_the_same(club)


def test_a_move_looks_at_its_own_game_alone_and_the_search_finds_all(club, monkeypatch):
    for module, name in ((front, "ON_FRONT"), (update, "IN_A_LIST")):
        monkeypatch.setattr(module, name, 2)
    for number in range(5):
        ann, *_ = club.begin("two-chains", name=f"game{number}")
        club.wait(minutes=1)
    club.judge.receive(ann.draft("play 7C\nbuy none", to=ann.mails[0]).as_bytes())
    club.judge.judge_next()
    again = update.Archive(club.folder / "archive", club.judge.database, club.settings.renderer)
    assert again.update().games == 1
    assert_links_work(club.folder / "archive")
    with browsing() as page:
        page.goto((club.folder / "archive/index.html").as_uri())
        assert page.locator("#games tbody tr").count() == 2
        page.fill("#search", "game1")
        page.click("#games >> text=game1")
        page.wait_for_url("**/games/game1/index.html")
        page.go_back()
        page.wait_for_selector("#games >> text=game1")
        assert page.locator("#games tbody tr:visible").count() == 1


def test_a_restore_takes_the_archive_back_too(club, table):
    shell("backup", "saved.db", cwd=club.folder)
    table[0].reply("play 7C\nbuy none")
    shell("restore", "saved.db", cwd=club.folder)
    club.run()
    assert "7C" not in kept(club)["games/friday/turn-4.txt"]


def test_the_links_of_the_first_release_still_work(tmp_path):
    stored = ROOT / "tests/formats/0004"
    (tmp_path / "judge.db").write_bytes(lzma.decompress((stored / "judge.db.xz").read_bytes()))
    Club(tmp_path).run()
    links = lzma.decompress((stored / "archive-files.xz").read_bytes()).decode().split()
    assert len(links) > 100
    assert [link for link in links if not (tmp_path / "archive" / link).is_file()] == []
