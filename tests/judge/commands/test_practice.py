"""Taking turns back, sending them ahead, playing again, and reviews."""

import json

import pytest

from adjudicator.demo.client import new_mail
from adjudicator.engine.search import review as of_search
from adjudicator.judge.tables import lobby
from adjudicator.record.format import Record
from adjudicator.record.verify import verify
from adjudicator.store import reviews
from adjudicator.worker.workshop import Workshop
from tests.games.playing import bot_record
from tests.rig.club import JUDGE, position, shell

TURN = "play 7C\nbuy 1 Tower"


def against_bots(club, record=None, name="Ann", steps=None, **options):
    record = record or Record(**position("two-chains"))
    bots = lobby.take_bots({"bots": str(len(record.players) - 1)})
    with club.judge.transaction() as tx:
        people = [lobby.Person(name, club[name].address), *bots]
        lobby.import_game(tx, "friday", record, people, options, steps)
    club.run()
    return club[name]


@pytest.fixture
def ended(club):
    return club.begin(bot_record("acquire", 3, "golden").model_dump())


@pytest.mark.parametrize("name", ["Ann", "GM"])
def test_undo_takes_back_a_turn_and_the_bots_replies(club, name):
    player, before = against_bots(club, name=name), club.log()
    player.reply(TURN)
    answer = player.reply("undo")
    assert answer.result == "accepted" and answer.waiting and club.log() == before
    assert player.reply("play 9F\nfound Imperial\nbuy none").result == "accepted"
    assert player.reply(f"undo\n{TURN}").result == "accepted"
    assert club.log()[len(before) :][:2] == TURN.split("\n")


def test_undo_after_the_end_deals_anew_and_leaves_a_sound_record(club):
    ann = against_bots(club, bot_record("acquire", 3, "golden"))
    assert "has a new one" in ann.reply("undo") and not club.position().over
    assert ann.reply("review").result == "refused"
    ann.reply("resign")
    ann.reply("yes")
    with club.judge.transaction() as tx:
        assert verify(tx.table_named("friday").record()).faults == []


def test_undo_is_refused_where_another_person_has_played(club, table):
    ann, bob, cy = table
    ann.reply(TURN)
    for other in (bob, cy):
        other.reply("resign")
        other.reply("yes")
    before = club.log()
    assert "where bots have played all the other seats" in ann.reply("undo")
    assert club.log() == before


def test_turns_are_sent_ahead_against_bots(club):
    ann, turn = against_bots(club, bot="easy"), club.position().turn
    later = "next turn\nplay 12I\nbuy none\nwhatever happens"
    answer = ann.reply(f"{TURN}\n{later}\nnext turn\nplay 7C\nbuy none")
    assert answer.result == "accepted" and club.position().turn == turn + 6
    assert "I have not taken 'play 7C' and 'buy none'. 7C is already on the board" in answer


def test_a_turn_that_is_stopped_stops_those_after_it(club):
    ann, turn = against_bots(club), club.position().turn
    stopped = "next turn\nif I have more than $90,000\nplay 9F\nfound Imperial\nbuy none"
    answer = ann.reply(f"{TURN}\n{stopped}\nnext turn\nplay 3A\nwhatever happens")
    assert club.position().turn <= turn + 3 and "play 3A" not in club.log()
    assert "I have not taken 'play 3A'" in answer


def test_a_rematch_invites_the_same_people_and_shows_no_address(club):
    record = bot_record("acquire", 3, "golden", rules="classic").model_dump()
    ann, bob, cy = club.begin(record, deadline="5d")
    last = bob.last
    answer = ann.reply("rematch")
    assert "I have invited Bob and Cy" in answer and "bob@" not in answer.text
    assert "Ann asks for a rematch of friday" in cy.last
    cy.reply("yes")
    assert "You have a seat in friday-2" in bob.reply("rematch", to=last)
    with club.judge.transaction() as tx:
        old, new = tx.table_named("friday"), tx.table_named("friday-2")
        assert new.started and (new.row.options, new.options) == (old.row.options, old.options)


def test_a_rematch_against_bots_begins_at_once(club):
    answer = against_bots(club, bot="easy").reply("rematch")
    assert answer.waiting and answer.head["X-Adjudicator-Game"] == "friday-2"
    assert "level is easy" in answer


def test_a_rematch_does_not_say_why_someone_cannot_be_invited(club, ended):
    ann, bob, _ = ended
    bob.reply("unsubscribe")
    answer = ann.reply("rematch")
    assert "I could not invite Bob" in answer and "bob@" not in answer.text


@pytest.mark.parametrize(
    ("words", "read"),
    [
        ("Could I take that last move back?", "undo turn"),
        ("Fancy a rematch?", "rematch"),
        ("I would like to play acquire against three strong bots", "bots 3 bot=strong"),
    ],
)
def test_it_can_be_asked_for_in_everyday_words(club, words, read):
    (ann := against_bots(club)).reply(TURN)
    assert read in ann.reply(words).head["X-Adjudicator-Read"]


def test_there_is_no_review_while_a_game_runs(club, table):
    assert "no review while a game runs" in table[0].reply("review")
    (club.folder / "running.json").write_text(json.dumps(position("two-chains")))
    assert "not over" in shell("review", "running.json", cwd=club.folder).stderr


@pytest.fixture
def canned(monkeypatch):
    """A review that takes no time, in which the first step is a mistake of Bob's."""

    def review(game, states, log, seed):
        yield 0.0
        moments = [of_search.Moment(0, 0, [1 / 3] * 3), of_search.Moment(len(log), 9, [1, 0, 0])]
        mistake = of_search.Verdict(2, 1, 1, "buy none", 0.22, "buy 2 Tower", 0.41, 0.01)
        return of_search.Review(moments, [mistake], [], [of_search.Account(0.1, 0, 0.2)] * 3)

    monkeypatch.setattr("adjudicator.record.review.review", review)


@pytest.mark.review
@pytest.mark.archive
@pytest.mark.settings('archive_url = "https://example.org/games"')
def test_a_finished_game_is_reviewed_until_it_is_corrected(club, canned, ended):
    page, bob = club.folder / "archive/games/friday/index.html", ended[1]
    answer = bob.reply("Where did I go wrong?")
    assert "buying 2 Tower would have raised your chance from 22% to 41%" in answer
    assert "friday/replay.html#step=1&seat=2" in answer.text
    assert 'href="replay.html#step=1&amp;seat=2"' in page.read_text()
    club.judge.run_command("friday", "rollback 20", confirmed=True)
    club.run()
    assert "would have raised" not in page.read_text() and bob.reply("review").result == "refused"


@pytest.mark.review
def test_a_game_without_a_review_gets_one_when_it_is_asked_for(club, canned, ended):
    with club.judge.transaction() as tx:
        tx.session.delete(reviews.row_of(tx.session, tx.table_named("friday").row))
    assert "I am working on the review" in (ann := ended[0]).reply("review friday")
    assert "The decisions of Bob".upper() in ann.last.text.upper() and ann.last.result is None


@pytest.mark.review
def test_a_single_run_answers_the_mail_that_comes_during_a_review(club, canned, ended, monkeypatch):
    answers = []

    def go_on_reviewing(workshop, game_id, head):
        if not answers:
            hello = new_mail("Di <di@example.org>", JUDGE, "", "hello")
            (club.folder / "in/new/late").write_bytes(hello.as_bytes())
        answers.append(any(b"di@example" in f.read_bytes() for f in club.folder.glob("out/new/*")))
        return of_search.Review([], [], [], []) if answers[-1] or len(answers) > 99 else None

    monkeypatch.setattr(Workshop, "go_on_reviewing", go_on_reviewing)
    with club.judge.transaction() as tx:
        tx.table_named("friday").row.needs_review = True
    club.run()
    assert answers[-1] and not answers[0]
