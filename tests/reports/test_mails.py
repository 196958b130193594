"""Pictures, buttons and copies in mails."""

import re
import textwrap
from html import unescape
from io import BytesIO
from urllib.parse import parse_qs, unquote, urlsplit

import pytest
from PIL import Image, ImageColor

from adjudicator.demo.client import new_mail
from adjudicator.judge.reading.lines import syntax
from adjudicator.mail.keys import find_keys
from adjudicator.reports.chart import HEIGHT, Chart
from adjudicator.reports.drawing import Label, short_names
from adjudicator.reports.render import Renderer
from tests.games.playing import GAMES, bot_record, opening
from tests.rig.club import Club

is_order = syntax(list(GAMES.values())).is_order


def buttons(mail):
    found = re.findall(r'<a href="(mailto:[^"]+)"[^>]*>([^<]+)</a>', mail.html)
    return [(label, unescape(link)) for link, label in found]


def tapped(person, link, first=""):
    """What a phone sends: a new mail, with no In-Reply-To and no quote."""
    url = urlsplit(link)
    fields = {name: value for name, (value,) in parse_qs(url.query).items()}
    body = f"{first}{fields['body']}\nSent from my phone"
    return person.send(new_mail(person.sender, unquote(url.path), fields["subject"], body))


def pictures(mail):
    return {
        part["Content-ID"].strip("<>"): part.get_content()
        for part in mail.message.walk()
        if part.get_content_type() == "image/png"
    }


@pytest.mark.parametrize("plus_address", ["true", "false"])
@pytest.mark.slow
def test_a_turn_and_a_merger_are_played_by_taps_alone(tmp_path, plus_address):
    club = Club(tmp_path, f"plus_address = {plus_address}\n")
    ann, bob, cy = club.begin("two-chains")
    first = dict(buttons(ann.last))["3A"]
    assert ("%2bkey-" in first) == (plus_address == "true")
    assert tapped(ann, first).result == "accepted"
    for player in (bob, cy):
        answer = tapped(player, buttons(player.last)[0][1])
        assert answer.result == "accepted" and "my phone" not in answer and "> key" not in answer
    assert (club.log()[8], club.log()[-1], club.position().turn) == ("play 3A", "buy 2 Luxor", 5)
    assert "older mail" in tapped(ann, first)


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.slow
def test_every_button_of_the_first_turns_is_a_legal_reply_and_no_label_is_an_order(club, name):
    players = club.begin(bot_record(name, 3, "5eed").model_dump(), steps=0)
    for _ in range(9):
        player = players[club.position().awaited[0]]
        offered = buttons(player.last)
        for label, link in offered:
            assert not is_order(label)
            answer = tapped(player, link, "preview\n")
            assert answer.result == "accepted", answer
        assert tapped(player, offered[0][1]).result == "accepted"


@pytest.mark.parametrize("width", [20, 33, 72, 76])
@pytest.mark.parametrize("mark", ["", "> "])
def test_buttons_and_descriptions_that_come_back_as_text_are_no_orders(club, table, width, mark):
    """Some programs quote our HTML as text, with each link's target and each picture's words."""
    ann = table[0]
    ann.reply("play 7C")
    html = re.sub(r'<a href="([^"]+)"[^>]*>([^<]+)</a>', r"\2&lt;\1&gt;", ann.last.html)
    html = re.sub(r'<img[^>]* alt="([^"]+)"[^>]*>', r"[\1]", html.partition("<body>")[2])
    lines = unescape(re.sub("<[^>]+>", "", re.sub("</t[dh]>", " ", html))).splitlines()
    wrapped = [
        part
        for line in lines
        for part in textwrap.wrap(line, width, break_long_words=False, break_on_hyphens=False)
    ]
    mail = ann.draft("")
    heading = "From: Adjudicator <judge@example.org>\nSent: Friday\nTo: Ann\nSubject: Your move\n\n"
    mail.set_content("buy 1 Luxor\n\n" + heading + "\n".join(mark + line for line in wrapped))
    answer = ann.send(mail)
    assert club.log()[8:] == ["play 7C", "buy 1 Luxor"] and "skipped" not in answer, answer.text


def test_our_own_picture_in_a_quote_is_not_taken_for_a_photo_of_orders(table):
    (picture,) = (part for part in table[0].last.message.walk() if part["Content-ID"])
    mail = table[0].draft("")
    mail.add_related(picture.get_content(), "image", "png", filename=picture.get_filename())
    assert "Your mail was empty" in table[0].send(mail)


def test_the_picture_is_inline_and_shows_only_the_readers_tiles(club, table):
    def is_white(image, tile):
        x, y = 19 + 28 * (int(tile[:-1]) - 1), 20 + 28 * "ABCDEFGHI".index(tile[-1])
        return min(image.getpixel((2 * x + 28, 2 * y + 11))) > 240

    state = club.position().state
    for player, own in zip(table, state.players, strict=True):
        ((name, content),) = pictures(player.last).items()
        assert f'src="cid:{name}"' in player.last.html and len(content) < 40_000
        assert "Tower is on 1A, 2A" in player.last.html and player.last.files == {}
        image = Image.open(BytesIO(content)).convert("RGB")
        held = [tile for one in state.players for tile in one.hand]
        assert [tile for tile in held if is_white(image, tile)] == list(own.hand)
        tower = image.getpixel((2 * 19 + 10, 2 * 20 + 10))
        assert tower == pytest.approx(ImageColor.getrgb("#f5cd47"), abs=8)


def test_plain_text_has_no_html_and_no_picture(table):
    answer = table[0].reply("set format text\nstatus")
    assert answer.message.get_content_type() == "text/plain" and "A letter is a chain" in answer


def test_the_map_has_every_power_with_its_figures():
    position = opening("1630", 6, "5eed", italy="true", germany="true")
    while position.turn == 1:
        seat = position.awaited[0]
        position = position.after(seat, position.game.default(position.view(seat)))
    page = Renderer().page("position.j2", steps=6, **position.facts(None))
    (drawing,) = (block.drawing for block in page.blocks if block.drawing)
    labels = [shape.text for shape in drawing.shapes if isinstance(shape, Label)]
    board = position.view(None).board
    names = {country.name.removesuffix(" Empire") for country in board.rules.countries.values()}
    assert names <= set(labels)
    assert {str(power.status) for power in board.powers.values()} <= set(labels)
    assert labels.count("Ann") == 1 and "your counters" not in labels


def test_names_in_a_picture_differ():
    assert short_names(["Zoë", "太郎", "Zoe", "#1"], 3) == ["#1", "Tai", "#3", "#4"]
    assert short_names(["Alexandra Lee", "Alexandra Smith", "Christina", "Christine"], 7) == [
        *("A.Lee", "A.Smith", "Chr.ina", "Chr.ine")
    ]


@pytest.mark.parametrize("figures", [[0] * 6, [-7, 0, 0, 3, 3, 3], [91_300] * 6])
def test_a_charts_names_stay_apart_and_inside_it(figures):
    drawing = Chart(list("ABCDEF"), {0: [0] * 6, 1: figures}).draw(str)
    heights = sorted(s.y for s in drawing.shapes if isinstance(s, Label) and s.text in "ABCDEF")
    assert heights[0] > 10 and heights[5] < HEIGHT
    assert all(heights[at + 1] - heights[at] > 12 for at in range(5))


def test_history_sends_a_turns_report_again_without_its_key(club, table):
    ann, bob, _ = table
    received = ann.last
    ann.reply("play 7C\nbuy none")
    answer = ann.reply("history turn 4")
    (old,), (new,) = (set(find_keys(mail.text + mail.html)) for mail in (received, answer))
    assert old != new and old.encode() not in answer.raw
    assert (
        received.text.replace(old, "key-...") in answer.text and "Step 9: Ann places 7C" in answer
    )
    assert pictures(answer) == pictures(received) and buttons(answer) == []
    assert "nothing has changed" in ann.reply("Thanks!")

    assert "grow Tower" not in bob.reply("history turn 4")
    assert "YOUR TILES" in bob.reply("history turn 2") and "made from the log" in bob.last
    assert buttons(bob.last) == []
    assert "YOUR TILES" not in club["Zoe"].write("game friday\nhistory turn 4")
    assert "at most 3" in ann.reply("\n".join(f"history turn {n}" for n in range(1, 5)))
