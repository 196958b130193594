"""What the mails say, and where."""

import re
from dataclasses import replace

import pytest

from adjudicator.engine.game import Ahead, Setup
from adjudicator.games.sixteen30.offers import Menu
from adjudicator.record.position import Position
from adjudicator.reports.course import Course
from adjudicator.reports.render import Renderer
from adjudicator.reports.replay import replay_page
from adjudicator.reports.story import by_turn
from tests.games.playing import GAMES, at_random, bot_record, by_bot, opening, play, record_of

TURN = "leader FRA\nwar FRA SPA\nplay FRA3\ndiscard lowest"


@pytest.fixture(scope="module")
def strict_game():
    return list(play(opening("1630", 4, "prompts", strict="on"), at_random(1)))


def story_of(position, title):
    story = by_turn([(step.turn, step.events) for step in position.steps], None)
    facts = position.facts(None) | {"story": story, "story_title": title}
    return Renderer().page("1630/story.j2", **facts).blocks


def test_the_story_has_a_heading_for_each_round_and_a_headline_for_each_motion(strict_game):
    blocks = story_of(strict_game[-1], "So far")
    headings = [block.text for block in blocks if block.kind == "heading"]
    assert headings == ["So far: the set-up", *(f"Round {number}" for number in range(1, 11))]
    headlines = [block.text for block in blocks if block.kind == "subheading"]
    assert sum(bool(re.search("defeat|repel|joins? |vote stops", text)) for text in headlines) == 40
    assert sum(text.startswith("After round") for text in headlines) == 10
    assert sum(block.text.startswith("The motion") for block in blocks) == 40
    text = " ".join(block.text for block in blocks)
    assert not re.search(r"\b[A-Z]{3}\b|You|Netherlands (is|has|wins|defeats|repels) ", text)
    assert story_of(strict_game[-1], "")[0].text == "The set-up"


@pytest.mark.parametrize("decision", ["start", "shed", "turn", "vote", "discard", "swap", "take"])
def test_an_example_is_within_the_first_lines_and_before_the_map(club, strict_game, decision):
    at = next(one for one in strict_game if one.state.phase == decision)
    mail = club.begin(record_of(at).model_dump())[at.awaited[0]].last
    example = {"turn": "\n    (war|ally) ", "vote": "reply 'abstain'"}.get(
        decision, f"\n    {decision} "
    )
    assert re.search(example, "\n".join(mail.text.splitlines()[:20]))
    assert mail.html.index("mailto:") < mail.html.index("<img")


@pytest.mark.every_report
def test_a_preview_and_a_receipt_give_the_odds_after_the_specials(club):
    ann, bob, cy = club.begin("1630-first-turn")
    assert "a chance of 42% to win" in ann.reply("preview\nwar FRA SPA\ndiscard lowest")
    assert "a chance of 72% to win" in ann.reply(f"preview\n{TURN}")
    assert "a chance of 72% to win" in ann.reply(TURN)
    assert "reply 'yes; play best'" in bob.last
    assert "You vote yes and play FRA1" in bob.reply("yes; play best")
    assert "France defeats Spain." in cy.reply("no")
    assert ann.last.text.startswith("France defeats Spain.")


@pytest.mark.parametrize(
    ("hand", "strength"),
    [
        ((), 0),
        (("ASSASSIN", "FRA3"), 0),
        (("ARMY", "ARMY"), 1),  # the second would pass the largest army
        (("DRILL", "DRILL"), 2),
        (("LEADER", "LEADER"), 2),
        (("ARMY", "LEADER", "UNREST"), 3),  # only two may be played
    ],
)
def test_the_best_chance_keeps_to_the_limits_on_specials(hand, strength):
    view = replace(opening("1630", 3, "odds", version="1").view(0), hand=hand)
    (chances,) = Menu(view).chances("FRA")
    assert (chances.now, chances.best) == (view.rules.odds(0), view.rules.odds(strength))


def test_a_rule_is_explained_once_to_each_reader(club):
    ann, bob, _ = club.begin("1630-first-turn")
    assert "Your turn is one mail" in ann.last
    assert "Your turn is one mail" not in ann.reply("status")
    assert "HOW A VOTE WORKS" not in bob.last
    ann.reply(TURN)
    assert "HOW A VOTE WORKS" in bob.last and "HOW A VOTE WORKS" not in bob.reply("status")


@pytest.mark.slow
def test_the_tables_by_round_account_for_every_score():
    *_, end = play(opening("1630", 3, "rounds"), by_bot)
    view = end.view(None)
    rounds = Menu(view).rounds(end.facts(None)["history"]())
    status = {name: figures for name, *figures in rounds.status}
    for seat, (_, *points) in enumerate(rounds.points):
        influence = {name: figures for name, *figures in rounds.influence(seat, 10)}
        names = [view.title(code).name for code in view.players[seat].counters]
        held = [name for name in names if name in influence]
        assert points == [
            sum(
                min(status[name][at], influence[name][at])
                for name in held
                if influence[name][at] != "-"
            )
            for at in range(10)
        ]


@pytest.mark.slow
def test_the_tables_by_round_keep_a_line_a_row_in_the_last_round_of_six_players(club):
    record = bot_record("1630", 6, "wide").model_dump()
    ann, *_ = club.begin(record, len(record["log"]) - 1)
    tables = ann.reply("status").text.partition("ROUND BY ROUND\n")[2].split("\n\n")[:8]
    assert all(
        re.fullmatch(r"\S.*?( +[-\d]+){9}", row) for one in tables for row in one.split("\n")
    )
    assert tables[-1].startswith("Flo's influence")


def test_the_last_turn_says_how_a_tie_is_broken(strict_game):
    turns = [one for one in strict_game if one.state.phase == "turn"]
    for at, is_said in ((turns[0], False), (turns[-1], True)):
        facts = at.facts(at.awaited[0]) | {"request": at.prompts[0], "ahead": Ahead()}
        blocks = Renderer().page("1630/prompt.j2", **facts).blocks
        assert any("A tie in points" in block.text for block in blocks) == is_said


@pytest.mark.slow
def test_the_replay_names_an_assassins_victim_and_escapes_the_name():
    start = Position.start(GAMES["1630"], Setup(("<i>A", "<i>B", "<i>C"), {}, "renamed"))
    page = replay_page(Renderer(), "friday", Course(list(play(start, at_random(0)))))
    orders = " ".join(re.findall("<code>(.*?)</code>", page))
    assert "assassin &lt;i&gt;" in orders and "#" not in orders and "<i>" not in orders


@pytest.mark.archive
def test_the_archive_says_that_the_base_game_is_a_reconstruction(club):
    club.begin("1630-first-turn")
    (page,) = club.folder.rglob("games/friday/index.html")
    assert "base game here is a reconstruction" in " ".join(page.read_text().split())
