"""How many mails a player gets, how they are threaded, and what a prompt has first."""

import pytest

from adjudicator.engine.game import bot_mail
from adjudicator.mail.keys import find_keys
from adjudicator.record.position import every_position
from tests.games.playing import GAMES, bot_record
from tests.reports.test_mails import buttons, tapped

MINE = pytest.mark.settings('defaults = {reports = "mine"}')
TURNS = ("play 7C\nbuy none", "play 1D\nbuy none", "play 5H\nbuy none")


def play_round(table):
    for player, turn in zip(table, TURNS, strict=True):
        player.reply(turn)


def test_a_readers_mails_of_one_game_are_one_thread(club, table):
    play_round(table)
    table[0].reply("play 13Z")
    club.wait(hours=73)
    club.begin("two-chains", name="sunday")
    roots = {}
    for player in table:
        for mail in player.mails:
            root = mail.head["References"].split()[0]
            roots.setdefault(root, set()).add((player.name, mail.subject, mail.head["List-Id"]))
            assert not find_keys(mail.head["References"])
    assert len(roots) == 6 and all(len(kinds) == 1 for kinds in roots.values())
    assert ("Ann", "[friday] Acquire", "<friday.judge.example.org>") in set().union(*roots.values())


def test_no_two_mails_end_alike_so_that_gmail_folds_nothing(club, table):
    for _ in range(2):
        table[0].reply("status")
    assert len({mail.text.split()[-1] for mail in table[0].mails}) == 3


@pytest.mark.parametrize("newest_first", [True, False])
def test_a_reply_that_carries_the_whole_thread_answers_its_newest_mail(club, table, newest_first):
    play_round(table)
    mails = table[0].mails[:: -1 if newest_first else 1]
    quote = "".join(f"> {line}\n" for mail in mails for line in mail.text.split("\n"))
    assert (
        table[0].write(f"play 3E\nbuy none\n\n{quote}", "Re: [friday] Acquire").result == "accepted"
    )


@MINE
def test_a_prompt_tells_everything_since_the_readers_own_move(club, table):
    ann, bob, cy = table
    ann.reply(TURNS[0])
    bob.reply(TURNS[1])
    assert [mail.result for mail in ann.unread()] == ["accepted"]
    assert "Bob places 1D" in ann.reply("status")
    cy.reply(TURNS[2])
    assert "You draw 12H" in ann.last and "Bob places 1D" in ann.last and "Cy places 5H" in ann.last


@pytest.mark.every_report
def test_a_report_opens_with_its_news(table):
    table[0].reply("play 7C\nbuy 2 Tower")
    assert table[2].last.text.startswith("Ann places 7C. Ann buys 2 Tower for $400.")


@MINE
@pytest.mark.parametrize("name", GAMES)
@pytest.mark.slow
def test_a_whole_game_has_few_mails_and_each_prompt_has_its_example_first(club, name):
    players = club.begin(bot_record(name, 4, "5eed").model_dump(), 0)
    for _ in range(400 if name == "acquire" else 24):
        if (position := club.position()).over:
            break
        player = players[seat := position.awaited[0]]
        top = player.last.text.split("\n")[:20]
        assert any(line.startswith("    ") and line[4].isalpha() for line in top), player.last
        assert "You have $0" not in player.last
        player.reply("\n".join(bot_mail(position.game, position.view(seat))))
    assert max(len(player.mails) for player in players) <= 45


def test_daily_is_one_mail_for_all_games_and_none_without_news(club, table):
    ann, bob, cy = table
    club.begin("two-chains", name="sunday", deadline="none")
    cy.reply("set reports daily")
    cy.unread()
    ann.reply("play 7C\nbuy none\nsay: Hello!", ann.mails[0])
    ann.reply("play 3E\nbuy none", ann.mails[1])
    assert cy.unread() == []
    club.wait(hours=19)
    (digest,) = cy.unread()
    assert all(x in digest for x in ("FRIDAY", "Ann places 7C", "> Hello!", "SUNDAY", "places 3E"))
    assert "You draw" not in digest
    club.wait(days=1)
    assert cy.unread() == []
    bob.reply(TURNS[1], next(m for m in reversed(bob.mails) if "friday" in m.subject))
    assert cy.last.waiting and "Ann places 7C" in cy.last


def test_waiting_resends_each_prompt_with_a_key_that_works(club, table):
    club.begin("two-chains", name="sunday")
    assert "No game is waiting for you" in table[1].write("waiting")
    table[0].write("waiting")
    answer, *prompts = table[0].unread()
    assert "your move in friday and sunday" in answer
    assert [table[0].reply(TURNS[0], prompt).result for prompt in prompts] == ["accepted"] * 2


def test_a_note_comes_back_in_its_writers_prompts_alone(club, table):
    ann, bob, cy = table
    ann.reply(f"{TURNS[0]}\nnote: <b>Merge</b> with 3A once I lead.")
    bob.reply(TURNS[1])
    cy.reply(TURNS[2])
    assert "> Turn 4: <b>Merge</b> with 3A once I lead." in ann.last and "<b>" not in ann.last.html
    assert not any("once I lead" in mail for mail in (*bob.mails, *cy.mails))
    assert "once I lead" not in ann.reply("note: clear\nstatus")


def test_a_rule_is_explained_to_each_reader_once(club, table):
    play_round(table)
    for player in table:
        assert sum("Worth is the score" in mail for mail in player.mails) == 1
        assert sum("'buy none' buys nothing" in mail for mail in player.mails) == 1


def test_each_tile_has_one_button_and_it_plays_a_whole_turn(club, table):
    offered = buttons(table[0].last)
    assert [label for label, _ in offered[1:]] == list(club.position().view(0).hand)
    assert tapped(table[0], dict(offered)["9F"]).result == "accepted" and table[1].last.waiting


def at_first(club, test):
    for seed in "abcdef":
        record = bot_record("acquire", 4, seed)
        for position in every_position(record):
            if position.awaited and test(view := position.view(position.awaited[0])):
                return club.begin(record.model_dump(), len(position.steps))[view.seat], view
    raise AssertionError("no game has such a position")


def test_a_tied_merger_shows_the_payouts_of_each_choice(club):
    def ties(view):
        return [one for one in view.prospects if len(one.survivors) == len(one.chains) == 2]

    player, view = at_first(club, lambda view: view.decision == "play" and ties(view))
    tile = ties(view)[0]
    sums = [f"${n:,}" for chain in tile.chains for n in view.bonuses(chain).values()]
    mails = [
        player.last,
        player.reply(f"preview\nplay {tile.tile}"),
        player.reply(f"play {tile.tile}"),
    ]
    assert all(f"If {chain} goes, it pays" in mail for chain in tile.chains for mail in mails[:2])
    assert sums and all(one in mail for one in sums for mail in mails)


def test_a_disposal_shows_who_decides_next_and_the_board_afterwards(table):
    answer = table[0].reply("play 3A")
    assert "After you: Bob with 2, Cy with 3." in answer
    assert "After the merger each is worth $600" in answer and "grow Tower" not in answer
    assert "Before you: Ann with 4, Bob with 2." in table[2].last
    assert "paid (merging)" in answer and "Bob by 2" in answer and "you by 1" not in answer


def test_worth_in_the_middle_of_a_merger_is_what_it_is_once_all_have_sold(club, table):
    table[0].reply("play 3A")
    during = club.position().view(1).worth
    assert "paid" in table[1].last.text.partition("Most shares")[2].partition("Player")[0]
    for player in table:
        player.reply("sell all")
    assert club.position().state.merger is None and club.position().view(1).worth == during
