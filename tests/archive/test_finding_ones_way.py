"""What a reader of the archive looks for is there, and one link away."""

import re

import pytest

from adjudicator.record.position import every_position
from adjudicator.reports.course import Course
from adjudicator.reports.highlights import highlights
from adjudicator.reports.render import Renderer
from tests.archive.test_archive import assert_a_rebuild_gives_the_same, assert_links_work, kept
from tests.browser import PHONE, browsing, fits
from tests.club.helpers import master
from tests.games.playing import GAMES, bot_record

pytestmark = pytest.mark.archive


def finish(club, game="acquire", name="friday"):
    record = bot_record(game, 3, "golden")
    club.begin(record.model_dump(), len(record.log) - 1, name)
    club[record.log[-1].player].reply(record.log[-1].order.replace("; ", "\n"))
    return club.position(name)


@pytest.mark.parametrize("game", GAMES)
def test_a_lead_is_marked_at_the_step_that_brought_it(game):
    course = Course(positions := list(every_position(bot_record(game, 3, "golden"))))
    leads = [one for one in highlights(Renderer(), course) if one.kind == "lead"]
    assert leads
    for one in leads:
        seat = course.now.seat_of(one.text.split()[0])
        for step, is_ahead in ((one.step - 1, False), (one.step, True)):
            worth = [score.charted for score in positions[step].scores]
            assert (worth.pop(seat) > max(worth)) == is_ahead


def test_a_rollback_is_told_in_words_with_both_versions(club, table):
    table[0].reply("play 7C\nbuy 1 Tower")
    master(club, "game friday\nrollback 8")
    pages = kept(club)
    undone = re.search(r"(?s)<details.*</details>", pages["games/friday/index.html"])[0]
    assert "Ann places 7C. Ann buys 1 Tower for $200." in undone
    assert 'href="superseded-1-turn-4.html"' in undone and 'href="turn-4.html"' in undone
    assert 'href="superseded-1-turn-4.html"' in pages["games/friday/turn-4.html"]
    assert 'href="turn-4.html"' in pages["games/friday/superseded-1-turn-4.html"]
    assert_links_work(club.folder / "archive")


@pytest.mark.slow
def test_games_and_players_lead_to_each_other_while_both_have_pages(club, table):
    assert "players/" not in kept(club)["games/friday/index.html"]
    end = finish(club, name="ended")
    pages = kept(club)
    for game in ("friday", "ended"):
        assert '<a href="../../players/1/index.html">Ann</a>' in pages[f"games/{game}/index.html"]
    own = pages["players/1/index.html"]
    assert f"${end.scores[0].points:,}" in own and "14 Mar 2031" in own
    assert '<a href="../../players/2/index.html">Bob</a>' in own
    club["Bob"].reply("erase my data")
    club["Bob"].reply("yes")
    club.run()
    assert "players/2/index.html" not in kept(club)
    assert_links_work(club.folder / "archive")
    assert_a_rebuild_gives_the_same(club)


@pytest.mark.slow
def test_a_phone_shows_the_result_and_a_steps_text_at_once_and_keys_walk_the_story(club):
    finish(club)
    folder = club.folder / "archive/games/friday"

    def is_on_first_screen(selector):
        box = page.locator(selector).bounding_box()
        return box["y"] + box["height"] < PHONE["height"] and fits(page)

    with browsing() as page:
        page.goto((folder / "index.html").as_uri())
        assert is_on_first_screen("#result")
        page.goto((folder / "replay.html").as_uri())
        points = page.eval_on_selector_all("#jump [value]", "all => all.map((one) => one.value)")
        points = [one for one in points if one]
        page.focus("#jump")
        for key, at in (("Down", 0), ("Down", 1), ("Down", 2), ("Up", 1)):
            page.keyboard.press(f"Arrow{key}")
            assert page.input_value("#slider") == points[at]
        assert is_on_first_screen("#told") and is_on_first_screen("#picture")
        assert page.inner_text("#told") in page.inner_text("#log [aria-current]")
        page.keyboard.press("End")
        page.keyboard.press("ArrowLeft")
        before = int(page.input_value("#slider"))
        page.keyboard.press("ArrowUp")
        assert int(page.input_value("#slider")) == max(n for n in map(int, points) if n < before)
