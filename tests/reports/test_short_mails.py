"""An answer that changes nothing is short, and says what was wrong and what to send."""

import re
from html import unescape
from urllib.parse import parse_qs

import pytest
from bids import Bids

from adjudicator.demo.client import new_mail
from adjudicator.engine.game import bot_mail
from adjudicator.engine.registry import all_games
from adjudicator.record.position import every_position
from tests.games.playing import bot_record
from tests.rig.club import JUDGE

MOST_LINES = 25
CHAT = "Lovely weather here today.\nThe kids are off school.\nMy car broke down.\nWhat a week!"


def lines(mail):
    return len(mail.text.splitlines())


def tap(person, mail, label):
    link = re.search(rf'href="mailto:[^?]*\?([^"]*)"[^>]*>{label}<', mail.html)[1]
    return person.write(parse_qs(unescape(link))["body"][0].replace("\r", ""))


def first_of_each_decision(record):
    found = {}
    for position in every_position(record):
        for prompt in position.prompts:
            if prompt.awaited and len(position.steps) > len(record.log) // 2:
                found.setdefault(prompt.decision, (position, prompt.seat))
    return found.values()


@pytest.mark.parametrize("game", ["acquire", "1630", "bids"])
def test_refusals_and_proposals_fit_at_every_kind_of_decision(club, game):
    all_games().games["bids"] = Bids()
    record, proposed = bot_record(game, 4, "short"), []
    for number, (position, seat) in enumerate(first_of_each_decision(record)):
        players = club.begin(record.model_dump(), len(position.steps), name := f"table{number}")
        player, move = players[seat], "\n".join(bot_mail(position.game, position.view(seat)))
        if not (prompt := player.last).waiting:
            continue  # the judge has made a choice that needs no asking
        illegal = {"acquire": "buy 9 Tower", "1630": "play FRA3 FRA3 FRA3 FRA3", "bids": "bid 99"}
        for text in (illegal[game], "", f"{move}\nno wait", f"{move}\n{CHAT}"):
            answer = player.reply(f"{text}\n\nSent from my iPhone", to=prompt)
            assert answer.result != "accepted" and lines(answer) <= MOST_LINES, answer
            assert "POSITION" not in answer and "iPhone" not in answer
        assert set(CHAT.split()) <= set(answer.text.split())
        proposed.append((player, answer, name, len(position.steps)))
    assert proposed
    for player, answer, name, steps in proposed:
        tap(player, answer, "Yes, do that")
        assert len(club.log(name)) > steps


def test_a_refusal_has_an_example_that_works_in_reply_to_it(club, table):
    refusal = table[0].reply("")
    assert "Reply 'status' for the position" in refusal
    example = re.findall(r"(?m)^    (.+)", refusal.text)
    assert "POSITION IN TURN 4" in table[0].reply("status")
    assert table[0].reply("\n".join(example), to=refusal).result == "accepted"
    assert club.log()[8] == example[0]


def test_a_refusal_neither_uses_up_the_story_nor_an_explanation(table):
    ann, bob, cy = table
    ann.reply("play 7C\nbuy 1 Tower")
    assert "Ann places 7C" not in cy.reply("play 1A")
    assert "Ann places 7C" in cy.reply("status")
    assert lines(bob.reply("set format text")) <= MOST_LINES


def test_a_proposal_beside_a_refusal_shows_what_it_left_out(table):
    answer = table[0].reply("play 7C\nbuy 1 Towr 1 Luxor\nThe kids are off school.")
    assert answer.head["X-Adjudicator-Proposal"] and "The kids are off school." in answer


def test_the_confirmation_of_an_early_amend_says_what_changes(club):
    record = bot_record("acquire", 4, "short")
    club.begin(record.model_dump(), len(record.log) - 5)
    step = next(at for at, one in enumerate(record.log, 1) if one.order.startswith("buy 3"))
    asked = club["GM"].write(f"game friday\namend {step}: buy none")
    assert "WHAT WOULD CHANGE" in asked and len(asked.text) < 2100, asked
    assert tap(club["GM"], asked, "Yes, do that").result == "accepted"
    assert club.log()[step - 1] == "buy none"


def test_a_preview_of_the_last_turn_has_the_result(club):
    record = bot_record("acquire", 3, "golden")
    *_, end = positions = list(every_position(record))
    at = next(at for at, one in enumerate(record.log) if one.order == "end game")
    player = club.begin(record.model_dump(), at)[positions[at].awaited[0]]
    answer = player.reply("\n".join(["preview", *(one.order for one in record.log[at:])]))
    for name, score in zip(record.players, end.scores, strict=True):
        assert f"{name} ${score.points:,}" in answer
        assert (f"{name} would win" in answer) == (score.place == 1)


def test_a_round_without_money_takes_one_line(club):
    record = bot_record("acquire", 4, "short", powers="true")
    for position in every_position(record):
        last_round = [step for step in position.steps if step.turn >= position.turn - 4]
        kinds = [event.kind for step in last_round for event in step.events]
        if kinds.count("no_buy") == 4 and kinds.count("out_of_cash") == 4:
            break
    prompt = club.begin(record.model_dump(), len(position.steps))[position.awaited[0]].last
    assert "Everyone began a turn out of cash, and could not afford a share." in prompt
    assert "cannot afford a share" not in prompt and "begins out of cash" not in prompt


def test_the_cure_that_a_bounce_alert_names_gets_the_game_going(club, table):
    text = f"<ann@example.org>: 550 no such user\n\nOn Friday:\n{table[0].last.text}"
    club.post(new_mail("MAILER-DAEMON@example.org", JUDGE, "failure notice", text).as_bytes())
    assert "'move Ann to'" in club["GM"].last
    club["GM"].reply("move Ann to annie@example.org")
    club["GM"].reply("yes")
    club["Annie"].reply("yes")
    assert "Your move, Ann" in (prompt := next(one for one in club["Annie"].mails if one.waiting))
    assert "Deadline:" in prompt
