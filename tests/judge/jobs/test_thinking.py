"""Strong bots at a table. They think very little here."""

import asyncio

import pytest

from adjudicator.engine.game import bot_mail, spell
from adjudicator.engine.search.levels import strong_move
from adjudicator.games.acquire.bot.guide import AcquireGuide
from adjudicator.games.sixteen30.bot.guide import Sixteen30Guide
from adjudicator.judge.jobs import thinking
from adjudicator.judge.tables import lobby
from adjudicator.judge.tables.autoplay import beginners_move, usual_move
from adjudicator.record import rewrite
from adjudicator.record.format import Record
from tests.rig.club import position

TURN = "play 7C\nbuy 1 Tower"


@pytest.fixture(autouse=True)
def little_thought(monkeypatch):
    monkeypatch.setattr(AcquireGuide, "effort", 1)
    monkeypatch.setattr(AcquireGuide, "rounds", 1)


def against_bots(club, **options):
    people = [lobby.Person("Ann", club["Ann"].address), *lobby.take_bots({"bots": "2"})]
    with club.judge.transaction() as tx:
        record = Record(**position("two-chains"))
        lobby.import_game(tx, "friday", record, people, {"bot": "strong"} | options)
    club.run()
    club["Ann"].unread()
    return club["Ann"]


def judged_only(club, mail):
    club.judge.receive(mail.as_bytes())
    asyncio.run(club.worker.judge_all())


def take(club, thought):
    club.judge.take_result(1, lambda tx: thinking.carry_out(tx, 1, thought), thinking.stop)


def test_one_mail_answers_a_move_and_tells_what_the_bots_did(club):
    ann = against_bots(club)
    sent = ann.draft(TURN)
    ann.send(sent)
    (answer,) = ann.unread()
    assert answer.result == "accepted" and answer.waiting
    assert answer.head["In-Reply-To"] == sent["Message-ID"]
    assert "Ann buys 1 Tower" in answer and "Bot1 places" in answer
    now = club.position()
    assert ann.reply("\n".join(bot_mail(now.game, now.view(0)))).result == "accepted"


@pytest.mark.parametrize("level", ["easy", "strong"])
def test_the_bots_move_at_their_tables_level(club, level):
    against_bots(club, bot=level).reply(TURN)
    end, differs = club.position(), False
    for count in range(len(position("two-chains")["log"]) + 2, len(end.steps)):
        now, step = rewrite.after_steps(end, count), end.steps[count]
        if level == "easy":
            assert step.order == spell(beginners_move(now, step.seat))
        else:
            assert step.order == spell(strong_move(now.game, now.state, step.seat))
        differs |= step.order != spell(usual_move(now, step.seat))
    assert differs


def test_a_new_table_sends_one_first_mail(club):
    club["Ann"].write("create friday acquire bots 3 bot=strong")
    club["Ann"].unread()
    first = club["Ann"].reply("yes")
    assert club["Ann"].unread() == [first] and first.waiting and "level is strong" in first


def test_the_answer_goes_out_alone_if_the_bots_take_a_minute(club):
    ann = against_bots(club)
    judged_only(club, ann.draft(TURN))
    asyncio.run(club.worker.send_all())
    assert not list((club.folder / "out/new").iterdir())
    club.wait(minutes=1)
    answer, prompt = ann.unread()
    assert answer.result == "accepted" and not answer.waiting and prompt.waiting


def test_a_thought_counts_once(club):
    ann = against_bots(club)
    judged_only(club, ann.draft(TURN))
    before, thought = club.log(), club.worker.background.workshop.think(1)
    assert club.log() == before and thought.orders
    take(club, thought)
    take(club, thought)
    assert club.log() == [*before, *thought.orders]


def test_a_correction_in_mid_thought_has_the_bots_think_again(club):
    ann = against_bots(club)
    judged_only(club, ann.draft(TURN))
    thought = club.worker.background.workshop.think(1)
    club.judge.run_command("friday", "adjust Bot1 cash -5000", confirmed=True)
    before = club.log()
    take(club, thought)
    assert club.log() == before
    club.run()
    assert club.position().awaited == [0] and ann.last.waiting
    assert [mail.result for mail in ann.unread()] == ["accepted", None]


def test_bots_play_as_usual_if_the_search_fails(club, monkeypatch, caplog):
    monkeypatch.setattr(thinking, "strong_move", lambda *_: 1 / 0)
    assert against_bots(club).reply(TURN).waiting and "ZeroDivisionError" in caplog.text


@pytest.mark.slow
def test_sealed_choices_go_on_beside_the_thinking(club, monkeypatch):
    monkeypatch.setattr(Sixteen30Guide, "effort", 1)
    (ann := club["Ann"]).write("create friday 1630 bots 2 bot=strong")
    ann.reply("yes")
    for _ in range(6):
        now = club.position()
        seat = now.seat_of("Ann")
        assert now.awaited == [seat] and ann.last.waiting
        ann.unread()
        answer = ann.reply("\n".join(bot_mail(now.game, now.view(seat))))
        assert answer.result == "accepted" and ann.unread() == [answer]


def test_a_postal_round_is_played_whole(club):
    ann = against_bots(club, pace="postal")
    turn = club.position().turn
    answer = ann.reply(f"{TURN}\nnext turn\nplay 9F\nfound Imperial\nbuy none")
    assert ann.unread() == [answer] and answer.waiting and club.position().turn == turn + 4


@pytest.mark.slow
def test_a_running_worker_thinks_in_its_second_process(club):
    ann = against_bots(club)
    club.judge.receive(ann.draft(TURN).as_bytes())

    async def until_answered():
        serving = asyncio.create_task(club.worker.serve())
        async with asyncio.timeout(120):
            while not list((club.folder / "out/new").iterdir()):
                await asyncio.sleep(0.05)
        serving.cancel()

    asyncio.run(until_answered())
    club.run()
    (answer,) = ann.unread()
    assert answer.result == "accepted" and answer.waiting
