import re

import pytest

from adjudicator.engine.game import Ahead
from adjudicator.games.sixteen30.offers import READY_STANCES
from adjudicator.judge.reading.lines import read_line
from adjudicator.reports.render import Renderer
from tests.games.playing import GAMES, at_random, by_bot, opening, play, record_of
from tests.games.sixteen30.tables import GAME
from tests.rig.club import Club


def examples(mail):
    """The replies that a prompt offers, as its reader would copy them."""
    blocks = re.findall(r"(?m)(?<=\n\n)(?:^    \S.*\n)+", mail.text)
    return re.findall(r"reply\s+'(.*)'\n", mail.text) or [block.strip() for block in blocks]


@pytest.mark.slow
def test_a_whole_game_in_which_everyone_only_replies_with_what_the_mails_offer(club):
    people = ann, bob, cy = club["Ann"], club["Bob"], club["Cy"]
    ann.write("hello")
    ann.reply(f"create friday 1630 players 3\ninvite {bob.address}, {cy.address}")
    bob.reply("yes")
    cy.reply("yes")
    assert all("is a reconstruction" in person.last for person in people)
    while waited_for := [person for person in people if person.last.waiting]:
        person = waited_for[0]
        offered = examples(person.last)
        assert person.reply(offered[len(person.mails) % len(offered)]).result == "accepted"
    assert club.position().state.round == 10
    assert all("Game over" in person.last.status for person in people)
    assert all("the counters are shown" in person.last for person in people)


@pytest.mark.parametrize("options", [{}, dict.fromkeys(("strict", "italy", "germany"), "on")])
@pytest.mark.slow
def test_every_reply_that_a_prompt_offers_is_legal_and_every_event_has_words(options):
    renderer, decisions = Renderer(), set()
    words = renderer.templates.get_template("1630/words.j2").module
    for position in play(opening("1630", 4, "prompts", **options), at_random(1)):
        for event in position.steps[-1].events if position.steps else position.opening:
            told = words.tell(event, position.view(event.only))
            assert told.strip() or event.kind in ("turn", "clear"), event
        for request in position.prompts:
            view = position.view(request.seat)
            facts = position.facts(request.seat) | {"request": request, "ahead": Ahead()}
            blocks = renderer.page("1630/prompt.j2", **facts).blocks
            replies = [block.lines for block in blocks if block.kind == "orders"]
            replies = [lines for lines in replies if tuple(lines) != READY_STANCES]
            rows = [row for block in blocks if block.kind == "options" for row in block.rows]
            replies += [reply.split("\n") for _, _, reply in rows]
            for label, _, _ in rows:
                assert not read_line(label, [GAMES["1630"]]), label
            assert bool(replies) == request.awaited
            decisions.add(request.decision)
            for reply in replies:
                (order,) = GAME.plan(view, reply, Ahead()).now
                position.after(request.seat, order)
    markets = {"swap", "take"} if options else {"market"}
    assert decisions >= {"start", "shed", "turn", "vote", "discard", *markets}


def in_a_vote(club):
    """The mover, who owes discards, and two awaited voters."""
    position = opening("1630", 3, "vote")
    hands = [position.view(seat).hand for seat in range(3)]
    power = min(set.intersection(*({card[:-1] for card in hand} for hand in hands)))
    for seat, hand in enumerate(hands):
        position = position.after(seat, f"start {min(c for c in hand if c[:-1] == power)}")
    (mover,), defender = position.awaited, position.state.rules.neighbours[power][0]
    position = position.after(mover, f"war {power} {defender}")
    people = club.begin(record_of(position).model_dump())
    return [people[seat] for seat in (mover, *position.awaited)]


@pytest.mark.slow
def test_the_others_mails_are_the_same_however_a_sealed_ballot_was_given(tmp_path):
    seen = []
    for mails in (["no"], ["yes\nplay best", "abstain", "no"], ["stance all no"]):
        (folder := tmp_path / str(len(seen))).mkdir()
        mover, voter, last = in_a_vote(club := Club(folder))
        for text in mails:
            assert voter.reply(text).result == "accepted"
        assert mover.unread() == last.unread() == []
        last.reply("preview\nabstain")
        assert "Against:" not in last.last
        last.reply("abstain")
        texts = [mail.text for person in (mover, last) for mail in person.unread()]
        seen.append([re.sub(r"key-\w+", "", text) for text in texts])
        club.judge.database.close()
    assert seen[0] == seen[1] == seen[2]


@pytest.mark.slow
@pytest.mark.every_report
def test_voters_hear_the_result_while_the_mover_still_owes_discards(club):
    mover, voter, last = in_a_vote(club)
    voter.reply("no")
    last.reply("no")
    assert "discard" in mover.last.text.partition("\n\n")[0]
    assert "The motion" in voter.last


def test_a_ballot_that_comes_after_the_count_is_refused(club):
    _, voter, last = in_a_vote(club)
    asked = voter.last
    voter.reply("no")
    last.reply("no")
    assert "older mail" in voter.reply("yes", to=asked)


def test_a_yes_that_confirms_is_never_a_ballot(club):
    _, voter, _ = in_a_vote(club)
    question = voter.write("no")
    assert question.result == "held"
    assert "You vote no" in voter.reply("yes")
    assert voter.reply("yes", to=question).result == "refused"
    assert club.log()[-1] == "no"


def test_a_bare_start_is_the_tables_and_the_rules_keep_their_tags(club):
    ann, *_ = club.begin(record_of(opening("1630", 3, "start")).model_dump())
    assert "already started" in ann.reply("start")
    assert "You start with no cards in play" in ann.reply("start none")
    rules = ann.reply("rules")
    assert all(words in rules for words in ("is a reconstruction", "[variant]", "[reconstructed]"))


@pytest.mark.slow
def test_an_imported_game_replays_under_other_names(club):
    *_, end = play(opening("1630", 3, "renamed"), at_random(0))
    record = record_of(end).model_dump()
    assert any("assassin" in entry["order"] for entry in record["log"])
    record["players"] = [f"{name}x" for name in record["players"]]
    record["log"] = [entry | {"player": entry["player"] + "x"} for entry in record["log"]]
    club.begin(record)
    assert club.position().summary()["scores"] == dict(
        zip(record["players"], GAME.points(end.state), strict=True)
    )


@pytest.mark.every_report
def test_a_missed_deadline_gives_only_the_missing_half_of_a_market_mail(club):
    positions = play(opening("1630", 3, "late"), by_bot)
    markets = next(position for position in positions if position.state.phase == "market")
    ann, bob, _ = club.begin(record_of(markets).model_dump())
    ann.reply("take none")
    bob.reply("swap none\ntake none")
    club.wait(hours=72)
    club.wait(hours=24)
    assert {*club.log()[len(markets.steps) + 2 :][:2]} == {"swap none", "swap none; take highest"}
    assert re.search(r"Ann[^.]* picks? up nothing", " ".join(bob.last.text.split()))


@pytest.mark.slow
@pytest.mark.every_report
def test_a_masters_order_stays_sealed_and_corrections_work(club):
    ann, bob, cy = club.begin("1630-first-turn")
    master = club["Gm"]

    def confirmed(command):
        master.write(f"game friday\n{command}")
        assert master.reply("yes").result == "accepted", master.last

    ann.reply("leader FRA\nwar FRA SPA\nplay FRA3\ndiscard lowest")
    confirmed("override Bob: no; play FRA1")
    assert "gave an order for Bob" in cy.last
    assert "playing FRA1" not in cy.last and "play FRA1" not in cy.last
    assert "no; play FRA1" in bob.last
    cy.reply("no")
    assert "The motion fails, 5 to 6" in ann.last
    confirmed("amend 6: abstain")
    assert "The motion passes, 5 to 3" in ann.last
    confirmed("adjust Cy points +3")
    assert "gives 3 points to Cy" in ann.last
    confirmed("rollback 3 reshuffle")
    assert "reshuffles the deck" in ann.last and ann.last.waiting
