import pytest

from adjudicator.engine.game import bot_mail
from tests.games.playing import bot_record

TURN = "play 7C\nbuy none"


def test_a_newcomer_gets_the_seat_and_a_full_period_but_no_old_secrets(club, table):
    ann, bob, _ = table
    gm, di = club["GM"], club["Di"]
    bob.reply("press to Ann\nOur little plot\nendpress")
    ann.reply("if Tower is taken over: sell all")
    club.wait(hours=71, minutes=50)
    gm.write("replace Ann with di@example.org")
    gm.reply("yes")
    assert "YOUR TILES" not in di.last
    club.wait(hours=1)
    welcome = di.reply("yes")
    assert welcome.waiting and "WELCOME TO FRIDAY" in welcome and "9F" in welcome
    assert "Deadline: Thu 20 Mar 2031, 12:50" in welcome
    assert "plot" not in welcome and "STANDING" not in welcome
    assert "You no longer play Ann" in ann.last and "di@" not in bob.last
    assert "no seat" in ann.reply(TURN, to=ann.mails[0])
    assert "YOUR TILES" not in ann.reply("status", to=ann.mails[0])
    assert di.reply(TURN).result == "accepted"


def test_the_master_hears_when_a_seat_is_declined(club, table):
    club["GM"].write("replace Ann with di@example.org")
    club["GM"].reply("yes")
    club["Di"].reply("no")
    assert "declines to play Ann" in club["GM"].last
    assert "already started" in club["Di"].write("join friday")


def test_resigning_is_confirmed_and_seats_a_bot(club, table):
    ann, bob, _ = table
    assert ann.reply("I resign.").result == "held"
    assert len(club.log()) == 8
    ann.reply("yes")
    assert "A bot has taken over Ann" in bob.last and bob.last.waiting
    assert "Ann has resigned" in club["GM"].last


def test_a_new_address_must_agree_and_then_the_old_one_is_dead(club, table):
    ann, new = table[0], club["Annie"]
    ann.reply("set address annie@example.org")
    asking = new.last
    assert "YOUR TILES" not in asking
    assert ann.reply("status").waiting
    new.reply("yes", to=asking)
    assert "moved to annie@example.org" in ann.last
    assert ann.reply(TURN, to=ann.mails[0]).result == "refused"
    assert new.reply(TURN, to=next(mail for mail in new.mails if mail.waiting)).result == "accepted"


def test_one_person_against_bots(club):
    ann = club["Ann"]
    ann.write("hello")
    answer = ann.reply("create friday acquire with 3 bots")
    assert answer.waiting and "are bots" in answer
    assert "none left for you" in ann.reply("create sunday acquire players 2 bots 2")


def test_nothing_in_a_press_block_is_an_order_or_lends_a_key(club, table):
    ann, bob, cy = table
    key = ann.last.text.split()[-1]
    ann.reply(f"press to bob\nplay 7C\n\nresign\nsignoff\n<i>{key}</i>\nendpress\nstatus")
    assert len(club.log()) == 8 and cy.unread() == []
    assert "> play 7C > > resign > signoff" in bob.last
    assert key not in bob.last and "<i>" not in bob.last.html and "ann@" not in bob.last.text
    assert "empty" in bob.reply("")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("press to Bob\nplay 7C", "ends with the line 'endpress'"),
        ("press Bob\nplay 7C\nendpress", "Press begins with"),
        ("press to Rob\nhello\nendpress", "no player 'Rob'"),
        (
            "say: I have thought about it for a long time, and next turn I might\nplay 7C",
            "cannot tell",
        ),
        ("say: hello\nplay 1D", "not in your hand"),
    ],
)
def test_doubtful_press_sends_and_applies_nothing(club, table, text, why):
    assert why in table[0].reply(text)
    assert len(club.log()) == 8 and table[1].unread() == []


@pytest.mark.every_report
def test_a_wrapped_say_is_passed_on_whole(table):
    table[0].reply(
        "say: I have thought about it for a long time, and in the very end I have\nno idea!"
    )
    assert "I have no idea!" in table[1].last.html


@pytest.mark.parametrize(("rule", "result"), [("public", "accepted"), ("none", "refused")])
def test_a_table_may_limit_press(club, rule, result):
    ann, _, _ = club.begin("two-chains", press=rule)
    assert ann.reply("press to Bob\npsst\nendpress").result == "refused"
    assert ann.reply("say: hello").result == result


def test_a_watcher_gets_what_is_public_until_leaving(club, table):
    ann, bob, _ = table
    eve = club["Eve"]
    eve.write("watch friday")
    eve.reply("yes")
    eve.unread()
    ann.reply(f"{TURN}\nsay: Your go.\npress to Bob\npsst\nendpress")
    (report,) = eve.unread()
    assert "Ann places 7C" in report and "> Your go." in report
    assert "psst" not in report and "You draw" not in report and "YOUR TILES" not in report
    assert "no seat" in eve.reply("say: boo")
    eve.reply("leave")
    eve.unread()
    bob.reply("play 1D\nbuy none")
    assert eve.unread() == []


def test_a_digest_comes_when_it_is_the_readers_move(table):
    ann, bob, cy = table
    assert cy.reply("set reports mine\nset format text").html == ""
    cy.unread()
    ann.reply(f"{TURN}\nsay: Hello.")
    assert cy.unread() == []
    bob.reply("play 1D\nbuy none")
    (digest,) = cy.unread()
    assert "> Hello." in digest and "Ann places 7C" in digest and "Bob places 1D" in digest


@pytest.mark.slow
def test_a_long_game_through_every_mishap(club):
    """A vanished player, a late amendment, a rollback across a merger, a newcomer, an outage."""
    players = club.begin(bot_record("acquire", 3, "mishaps", rules="classic").model_dump(), steps=0)
    gm = club["GM"]

    def play_until(done):
        while not done(position := club.position()):
            seat = position.awaited[0]
            lines = "\n".join(bot_mail(position.game, position.view(seat)))
            assert players[seat].reply(lines).result == "accepted"
        return position

    def correct(command):
        preview = gm.write(command)
        assert gm.reply("yes", to=preview).result == "accepted", preview

    def merges(step):
        return any(event.kind == "merger" for event in step.events)

    position = play_until(
        lambda p: any(s.order.startswith("buy") and s.order != "buy none" for s in p.steps)
    )
    wrong, turn = len(position.steps), position.turn
    play_until(lambda p: p.turn >= turn + 5)
    correct(f"amend {wrong}: buy none because that was meant as a joke")
    assert club.log()[wrong - 1] == "buy none" and club.position().turn >= turn + 5

    play_until(lambda p: p.awaited == [1])
    club.wait(hours=72)
    club.wait(hours=24)
    assert "Bob missed the deadline" in players[1].last
    correct("replace Bob with di@example.org because he has vanished")
    players[1] = club["Di"]
    players[1].reply("yes")

    position = play_until(lambda p: any(map(merges, p.steps[:-6])))
    merger = next(at for at, step in enumerate(position.steps) if merges(step))
    correct(f"rollback {merger - 1} reshuffle because the merger was misread")
    assert not any(map(merges, club.position().steps))

    steps = len(club.log())
    club.wait(days=3, hours=1)
    assert len(club.log()) == steps
    end = play_until(lambda p: p.over)
    assert end.game.info.audit(end.state) == []
    for player in players:
        assert "Game over" in player.last.status and "reshuffles used" in player.last
