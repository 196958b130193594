"""Who may give an order, and for which request."""

import pytest

from adjudicator.demo.client import new_mail
from adjudicator.mail.keys import find_keys
from tests.rig.club import JUDGE

TURN = "play 7C\nbuy 1 Tower"


@pytest.mark.parametrize("place", ["address", "thread", "text"])
def test_any_one_of_the_three_places_is_enough(table, place):
    ann = table[0]
    prompt = ann.last.message
    to = str(prompt["Reply-To"]).upper() if place == "address" else JUDGE
    tag = find_keys(ann.last.text)[0] if place == "text" else ""
    mail = new_mail(ann.sender, to, "Re: my move", f"{TURN}\n\n> {tag}\n")
    if place == "thread":
        mail["In-Reply-To"] = prompt["Message-ID"]
    assert ann.send(mail).result == "accepted"


def test_a_forged_from_changes_nothing_and_learns_nothing(club, table):
    ann, steps = table[0], club.log()
    for text in (TURN, "status", "history", f"preview\n{TURN}", "yes", "cancel"):
        forged = new_mail(ann.sender, JUDGE, "", text + "\nkey-aaaaaaaaaaaaaaaa")
        forged["Reply-To"] = "eve@example.org"
        club.post(forged.as_bytes())
    assert club.log() == steps
    assert club["Eve"].mails == []
    assert len(ann.unread()) == 6


def test_a_players_own_key_does_not_speak_for_another(club, table):
    ann, bob, _ = table
    forged = bob.draft(TURN)
    forged.replace_header("From", ann.sender)
    assert ann.send(forged).result == "held"
    assert len(club.log()) == 8
    assert bob.unread() == []


def test_a_key_from_another_address_is_put_to_its_owner(club, table):
    ann, eve = table[0], club["Eve"]
    eve.reply(TURN, to=ann.last)
    assert eve.mails == []
    assert "Orders came from eve@example.org" in ann.last
    assert len(club.log()) == 8
    ann.reply("yes")
    assert club.log()[-1] == "buy 1 Tower"


def test_a_borrowed_key_shows_no_hand(club, table):
    assert "YOUR TILES" not in club["Eve"].reply("status", to=table[0].last)


def test_a_key_of_one_game_gives_no_orders_in_another(club, table):
    ann = table[0]
    friday = ann.last
    club.begin("two-chains", name="sunday")
    assert ann.reply(f"game sunday\n{TURN}", to=friday).result == "held"
    ann.reply("yes")
    assert (len(club.log("friday")), len(club.log("sunday"))) == (8, 10)
    assert "You play in friday and sunday" in ann.write("play 1G")


def go_round(table):
    for player, tile in zip(table, ("7C", "1D", "5H"), strict=True):
        assert player.reply(f"play {tile}\nbuy none").result == "accepted"


def test_a_late_reply_never_lands_on_a_later_turn(club, table):
    ann, bob, _ = table
    prompt, report = ann.last, bob.last
    go_round(table)
    answer = ann.reply("play 1G\nbuy none", to=prompt)
    assert answer.result == "refused"
    assert "older mail" in answer and "for example: play 1G" in answer and answer.waiting
    assert bob.reply("play 3H\nbuy none", to=report).result == "refused"
    assert ann.reply("play 1G\nbuy none").result == "accepted"


def test_an_old_report_answers_the_next_request(table):
    ann, bob, _ = table
    report = bob.last
    ann.reply(TURN)
    assert bob.reply("play 1D\nbuy none", to=report).result == "accepted"


def test_one_prompt_serves_for_its_whole_turn(club, table):
    ann, bob, cy = table
    prompt = ann.last
    ann.reply("play 3A\nsell all", to=prompt)
    bob.reply("sell all")
    cy.reply("sell all")
    assert ann.reply("buy 1 Luxor", to=prompt).result == "accepted"


def test_commands_and_standing_orders_never_go_stale(table):
    ann = table[0]
    prompt = ann.last
    go_round(table)
    answer = ann.reply("if Tower is taken over: sell all\nstatus", to=prompt)
    assert answer.result == "accepted"


def test_a_confirmation_goes_stale_with_its_request(club, table):
    ann = table[0]
    prompt, asking = ann.last, ann.write("play 1G\nbuy none")
    ann.mails.append(prompt)
    go_round(table)
    assert "nothing to confirm" in ann.reply("yes", to=asking)
    assert ann.reply("yes").result == "refused"
    assert "play 1G" not in club.log()


def test_a_mail_that_comes_twice_is_judged_once(club, table):
    ann = table[0]
    raw = ann.draft(TURN).as_bytes()
    club.post(raw)
    club.post(b"Received: by another road\r\n" + raw)
    assert len(ann.unread()) == 1


def test_a_no_drops_what_was_asked_and_leaves_the_orders_after_it(club, table):
    table[0].write(TURN)
    table[0].reply("no\nplay 1G\nbuy none")
    assert club.log()[8:] == ["play 1G", "buy none"]


@pytest.mark.parametrize("text", ["yes\nplay FRA1", "no\nplay FRA1", "yes\nno"])
def test_a_yes_that_may_be_a_ballot_or_a_confirmation_is_refused(club, text):
    ann, bob, _ = club.begin("1630-first-turn")
    ann.reply("war FRA SPA\ndiscard lowest")
    bob.write("no")
    steps = club.log()
    assert "cannot tell whether" in bob.reply(text) and club.log() == steps
    assert bob.reply("Yes, I confirm").result == "accepted" and club.log()[-1] == "no"
