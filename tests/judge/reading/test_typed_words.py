"""What a person typed is never dropped for resembling our own mail, and press never goes astray."""

import textwrap

import pytest

from adjudicator.demo.client import new_mail
from adjudicator.judge.tables import lobby
from adjudicator.record.format import Record
from tests.mail.test_reading import HEADERS, QUOTES, WROTE, send
from tests.rig.club import position

pytestmark = pytest.mark.long

LONG = "I have been thinking about this for a week, and I really cannot say"


def two_letters(to_bob, to_cy, first="press to Bob"):
    return f"{first}\nHi Bob,\n{to_bob}\nendpress\npress to Cy\nHi Cy,\n{to_cy}\nendpress"


def above(text, style, mail):
    return f"{text}\n\n{QUOTES[style](mail)}"


@pytest.mark.parametrize("style", QUOTES)
@pytest.mark.parametrize("first", ["press to Bob", "press"])
@pytest.mark.every_report
def test_the_same_frame_with_new_sentences_goes_to_the_same_readers(table, style, first):
    ann, bob, cy = table
    ann.reply(two_letters("Shall we merge?", "Want some Luxor?", first))
    answer = send(ann, above(two_letters("Or not?", "Bob is a fool.", first), style, ann.last))
    assert answer.result == "accepted"
    assert "> Hi Cy, > Bob is a fool." in cy.last
    assert "> Hi Bob, > Or not?" in bob.last and "fool" not in bob.last


@pytest.mark.parametrize("style", QUOTES)
def test_a_second_preview_is_a_preview(club, table, style):
    ann, frame = table[0], "preview\npress to Bob\nYour turn, Bob.\nendpress\n"
    ann.reply(frame + "play 7C\nbuy none")
    assert "This is a preview" in send(ann, above(frame + "play 3A\nsell all", style, ann.last))
    assert len(club.log()) == 8 and table[1].unread() == []


@pytest.mark.parametrize("place", ["above", "below", "inside"])
def test_press_is_never_an_order_wherever_it_is_typed(club, table, place):
    ann, bob, _ = table
    text = "press to Bob\nWhat would you say if I did this?\n{}\nTell me before I move.\nendpress"
    copy = ann.reply(text.format("play 7C")).text.split("\n\n")
    at = {"above": 0, "below": len(copy), "inside": len(copy) - 1}[place]
    send(ann, "\n\n".join([*copy[:at], text.format("play 3A"), *copy[at:]]))
    assert len(club.log()) == 8 and "> play 3A" in bob.last and len(bob.unread()) == 2


@pytest.mark.parametrize(
    "passed_on",
    ["{}", "Ann wrote:\n{}", "> {}", "Ann writes in private to Bob:\n{}\n-----\nWhat now?"],
)
def test_a_sentence_of_anothers_is_passed_on_as_typed(table, passed_on):
    ann, bob, cy = table
    sentence = "Shall we merge Tower into Luxor next turn?"
    ann.reply(f"press to Bob\n{sentence}\nendpress")
    bob.reply(f"press to Cy\n{passed_on.format(sentence)}\nendpress")
    assert textwrap.indent(passed_on.format(sentence), "> ") in cy.last.text


def test_a_previewed_mail_is_sent_whole_with_one_change(club, table):
    ann, bob, _ = table
    text = "press to Bob\nI think that Tower will be worth a lot.\nendpress\nplay 7C\nbuy {} Tower"
    ann.reply("preview\n" + text.format(1))
    ann.reply(text.format(2))
    assert "worth a lot" in bob.last and club.log()[-1] == "buy 2 Tower"


def test_a_long_last_line_does_not_swallow_the_end(table):
    assert table[0].reply(f"press to Bob\n{LONG}\nendpress").result == "accepted"
    assert LONG in table[1].last


def test_a_sentence_of_ours_that_is_pasted_is_listed_and_not_acted_on(club, table):
    ann = table[0]
    pasted = "Reply with your whole turn, for example:"
    answer = ann.reply(f"{pasted}\n\nplay 7C\nbuy none")
    assert f"not orders: > {pasted}" in answer and club.log()[8:] == ["play 7C", "buy none"]


@pytest.mark.parametrize(
    "text",
    [
        "press to Bob\nour plot\npress to Cy\nour other plot\nendpress",
        "press\nhello all\npress to Cy\nour plot\nendpress",
        "press to Bob\nhello\nendpres\npress Cy:\nour plot\nendpress",
        "press to Bob\nhello\npress to Cy: our plot\nendpress",
        "press\nTo Cy: our plot\nendpress",
        "press to Bob\nhello\nendpress\nour plot\nendpress",
        "press to Bob\nour plot\n{quote}\nendpress",
        "press to Bob\nour plot\n{copy}\nendpress",
    ],
)
def test_doubt_about_where_press_begins_or_ends_refuses_the_mail(club, table, text):
    ann, bob, cy = table
    quote = f"{WROTE}\n{textwrap.indent(ann.last.text, '> ')}"
    answer = send(ann, text.format(quote=quote, copy=f"{HEADERS}\n{ann.last.text}"))
    assert answer.result == "refused" and "press" in answer
    assert bob.unread() == cy.unread() == []


def begin_with(club, *nicks):
    people = [lobby.Person(nick, f"p{at}@example.org") for at, nick in enumerate(nicks)]
    with club.judge.transaction() as tx:
        lobby.import_game(tx, "friday", Record(**position("two-chains")), people, {})
    club.run()
    return [club[f"P{at}"] for at in range(len(nicks))]


@pytest.mark.parametrize("nick", ["All", "everyone"])
def test_a_player_named_all_is_one_player(club, nick):
    ann, named, cy = begin_with(club, "Ann", nick, "Cy")
    ann.reply(f"press to {nick}\nour plot\nendpress")
    assert "our plot" in named.last and "our plot" not in cy.reply("status")


def test_a_name_that_is_also_a_list_of_names_gets_nobodys_press(club):
    ann, _, spy = begin_with(club, "Ann", "Bob", "Ann and Bob")
    assert ann.reply("press to Ann and Bob\nour plot\nendpress").result == "refused"
    assert "our plot" not in spy.last


def test_a_masters_refusal_has_its_whole_reason_and_no_hand(club):
    begin_with(club, "Dr. Ann", "Bob", "Cy")
    answer = club["GM"].write("override Dr. Ann: play 6F")
    assert "Dr. Ann would be told: 6F is not in your hand." in answer and "9F" not in answer


@pytest.mark.parametrize("line", ["archive secret-cap", "watch secret-cap", "game secret-cap"])
def test_no_unlisted_name_is_suggested(club, line):
    club.begin("two-chains", name="secret-cup", listed="false")
    answer = club["Eve"].write(line)
    assert answer.result == "refused" and "secret-cup" not in answer


@pytest.mark.parametrize(
    ("start", "is_seen"),
    [
        *(('<div hidden="">', False), ("<div HIDDEN=hidden id=x>", False)),
        *(("<div style='color:red; DISPLAY : none !important'>", False), ("<div class=x>", False)),
        *(('<div style="opacity:0">', False), ('<div style="font-size:0px">', False)),
        ('<div style="text-decoration: underline line-through">', False),
        (f'<div title="{"x" * 3000}" style="display:none">', False),
        *(('<div class="no-line-through">', True), ('<div title="display:none">', True)),
        *(('<div data-x=" hidden">', True), ('<div aria-hidden="true">', True)),
        *(('<div style="display:none;display:block">', True), ("<div class=narrow>", True)),
        ('<div style="font-size:0"><span style="font-size:0.9em">', True),
        ('<div style="visibility:hidden"><span style="visibility:visible">', True),
    ],
)
def test_html_is_read_as_its_writer_saw_it(club, table, start, is_seen):
    ann, sheet = table[0], ".x, p.y {display:none} @media (max-width:9px) {.narrow {display:none}}"
    mail = new_mail(ann.sender, str(ann.last.message["Reply-To"]), "Re: friday", "")
    html = f"<style>{sheet}</style><div>play 7C</div>{start}buy 3 Tower</div>"
    mail.set_content(html, subtype="html")
    ann.send(mail)
    assert club.log()[8:] == ["play 7C", "buy 3 Tower"][: 1 + is_seen]


@pytest.mark.parametrize("text", ["play 9Z", "play 13A", "play 9Z\nbuy 1 Tower"])
def test_a_tile_that_does_not_exist_is_named_as_the_cause(club, table, text):
    answer = table[0].reply(text)
    assert answer.result == "refused" and len(club.log()) == 8
    assert f"> {text.splitlines()[0]}" in answer.text and "I found no orders" not in answer


def test_orders_under_a_note_of_a_plan_are_only_proposed(club, table):
    answer = table[0].reply("note: my plan for later\nplay 3A\nsell all")
    assert answer.result == "held" and len(club.log()) == 8
    assert table[0].reply("note: Bob wants Luxor\nplay 7C\nbuy none").result == "accepted"
