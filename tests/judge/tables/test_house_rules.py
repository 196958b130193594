"""House rules as players and clubs meet them: in a `create` line, in mails and in the settings."""

import re

import pytest

from adjudicator.record.position import every_position
from tests.games.playing import bot_record
from tests.rig.club import SETTINGS, Club, position, shell
from tests.rig.prepared import prepared_once

pytestmark = pytest.mark.long

FIRST_BOX = re.compile("Tower|Luxor|Worldwide|Festival|Imperial|Continental")
OWN_SET = '[rules.friday]\ngame = "acquire"\nrules = "classic"\nchains = 1999\ndeadline = "2d"\n'


@pytest.fixture
@prepared_once
def renamed(club):
    """The manual's position, with Sackson for Tower and Zeta for Luxor."""
    record = position("two-chains")
    for entry in record["log"]:
        entry["order"] = entry["order"].replace("Tower", "Sackson").replace("Luxor", "Zeta")
    return club.begin(record | {"options": {"chains": "1999"}})


@pytest.fixture
def named(tmp_path):
    club = Club(tmp_path, "", has_archive=False, sections=OWN_SET)
    yield club
    club.judge.database.close()


@pytest.mark.parametrize(
    "text",
    [
        "play 7C\nbuy 2 Sackson, 1 Zeta",
        "play 7C\nbuy 2 s and 1 z",
        "I'll put down 7C and take two Sacksons and a Zeta, please.",
        "7c 2 sack 1 zeta",
    ],
)
def test_a_table_is_played_in_its_own_names(club, renamed, text):
    assert renamed[0].reply(text).result == "accepted"
    assert club.log()[-1] == "buy 2 Sackson, 1 Zeta"


def test_no_mail_of_such_a_table_names_a_chain_of_another_box(club, renamed):
    ann, bob, _ = renamed
    bob.reply("if Sackson is taken over: trade all, sell rest")
    ann.reply("help acquire\nhelp plans\nrules\nbuy")
    ann.reply("help acquire\nhelp plans\nrules")
    ann.reply("play 3A\nsell all\nbuy up to 3 Zeta")
    assert "dispose Sackson: sell" in " ".join(club.log())
    assert not [mail for one in renamed for mail in one.mails if FIRST_BOX.search(mail.text)]


@pytest.mark.parametrize(
    "text", ["play 7C\nbuy 2 Tower", "7C and two towers", "play 7C\nbuy 1 Zeta, 1 Tower"]
)
def test_a_chain_of_another_box_gets_the_names_of_this_one(club, renamed, text):
    answer = renamed[0].reply(text)
    assert "This table has no chain Tower. Which do you mean: Sackson, Zeta," in answer
    assert len(club.log()) == 8


def test_five_shares_without_the_power_are_only_proposed_with_it(club):
    ann = club.begin("two-chains", powers_for="everyone", power_buy="once")[0]
    answer = ann.reply("play 7C\nbuy 5 Tower")
    assert "power buy" in answer and len(club.log()) == 8
    ann.reply("power buy\nplay 7C\nbuy as many Tower as I can")
    assert club.log()[8:] == ["power buy", "play 7C", "buy 5 Tower"]


@pytest.mark.parametrize("powers", [{}, {"powers_for": "everyone"}])
def test_the_founders_free_share_is_no_power(club, powers):
    ann = club.begin("two-chains", **powers)[0]
    ann.reply("Play 9F, found Imperial, get 1 free Imperial, buy 2 Tower")
    assert club.log()[8:] == ["play 9F", "found Imperial", "buy 2 Tower"]


@pytest.mark.parametrize("powers", [{}, {"powers_for": "everyone"}])
@pytest.mark.parametrize("given", [2, 4])
def test_a_trade_above_the_tile_that_merges_is_never_a_silent_power(club, powers, given):
    ann = club.begin("two-chains", **powers)[0]
    answer = ann.reply(f"trade {given} Tower for {given // 2} Luxor\nplay 3A\nbuy none")
    if powers or given == 2:
        assert len(club.log()) == 8 and answer.head["X-Adjudicator-Proposal"]
        ann.reply("yes")
    assert club.log()[8:10] == [
        "play 3A",
        f"dispose Tower: sell 0, trade {given}, keep {4 - given}",
    ]


def test_a_guess_at_a_faulty_create_line_leaves_nothing_out(club):
    club["Ann"].write("hello")
    answer = club["Ann"].reply("create duel acquire players 2 bank_competes")
    assert (
        answer.head["X-Adjudicator-Proposal"] == "create duel acquire players 2 bank_competes=true"
    )


def test_the_invitation_and_the_first_mail_state_house_rules_in_words(club):
    ann, bob = club["Ann"], club["Bob"]
    ann.write("hello")
    options = "chains=Nestor, Spark, Etch, Rove, Fleet, Bolt, Gamma bank_competes=yes hand_size=+1"
    ann.reply(f"create friday acquire players 2 {options}\ninvite bob@example.org")
    invitation, first = bob.last, bob.reply("yes")
    for mail in (invitation, first):
        assert "house rules. Everyone starts with $6,000 and 13 tiles" in mail
        assert "The cheap chains are Nestor and Spark" in mail and "The bank competes" in mail


def test_the_bank_competes_only_with_two_players(club):
    club["Ann"].write("hello")
    assert "for two players" in club["Ann"].reply("create x acquire players 3 bank_competes=true")


def test_a_club_names_a_set_of_rules(named):
    ann = named["Ann"]
    assert "rules=friday stands for rules=classic chains=1999" in ann.write("help house rules")
    assert "This club's own are 'friday'" in ann.reply("create x acquire rules=fryday")
    assert "has no rules named 'friday'" in ann.reply("create x 1630 rules=friday")
    first = ann.reply("create x acquire bots 2 rules=Friday hand_size=8")
    assert "$6,000 and 8 tiles" in first and "Sackson and Zeta" in first
    assert "You have 2 days for each decision" in first


@pytest.mark.parametrize(
    ("section", "why"),
    [
        ("[rules.a]\npowers = true", 'game = "acquire"'),
        ('[rules.a]\ngame = "acquire"\npower_sel = "off"', "Did you mean power_sell?"),
        ('[rules.classic]\ngame = "acquire"', "rules of that name already"),
    ],
)
def test_a_faulty_set_is_named(tmp_path, section, why):
    (tmp_path / "adjudicator.toml").write_text(f"{SETTINGS}{section}\n")
    done = shell("game", "list", cwd=tmp_path)
    assert done.returncode == 1 and "[rules." in done.stderr and why in done.stderr


def test_open_voting_asks_everyone_and_lets_a_card_start_a_stack(club):
    record = bot_record("1630", 4, "5eed", voting="open")
    votes = [one for one in every_position(record) if one.view(None).phase == "vote"]
    assert all(len(one.prompts) == 3 for one in votes)
    at, seat = next(
        (one, seat)
        for one in votes
        for seat in one.awaited
        for view in [one.view(seat)]
        if not view.board.influence(seat, view.motion.first)
        and any(card.startswith(view.motion.first) for card in view.hand)
    )
    attacker, players = (
        at.view(None).motion.first,
        club.begin(record.model_dump(), len(at.steps)),
    )
    assert "reply 'no; play best'" in players[seat].last
    assert "Voting is open" in players[seat].last
    players[seat].reply("no\nplay best")
    for other in set(at.awaited) - {seat}:
        players[other].reply("abstain")
    assert club.position().view(None).board.influence(seat, attacker) > 0
