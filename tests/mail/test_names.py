"""Names and addresses, as people's mail programs write them."""

from urllib.parse import parse_qsl, unquote, urlsplit

import pytest

from adjudicator.demo.client import new_mail
from adjudicator.mail.addresses import is_address, normal
from adjudicator.mail.names import given_name
from adjudicator.mail.parse.incoming import read_mail
from tests.rig.club import Club, shell

JO = "jo@xn--bcher-kva.example"


@pytest.mark.parametrize(
    ("display_name", "local", "name"),
    [
        ("Ann Lee, PhD", "x", "Ann"),
        ("Ann Lee, M.D.", "x", "Ann"),
        ("Ann Lee, OBE", "x", "Ann"),
        ("Ann Lee, Jr.", "x", "Ann"),
        ("Ann, PhD", "x", "Ann"),
        ("Lee, Ann, PhD", "x", "Ann"),
        ("Lee, Dr. Ann", "x", "Ann"),
        ("Prof. Dr. Ann Lee", "x", "Ann"),
        ("LEE, ANN", "x", "ANN"),
        ("Lee, JJ", "x", "JJ"),
        ("Ann Lee, Treasurer", "x", "Ann"),
        ("Ann Lee, Acme Ltd", "alee", "Ann"),
        ("García López, María", "mgarcia", "María"),
        ("van der Berg, Ann", "berg", "Ann"),
        ("D'Arcy Lee", "x", "D'Arcy"),
        ("Ann's phone", "x", "Ann"),
        ("प्रिया शर्मा", "x", "प्रिया"),
        ("สมศักดิ์ ใจดี", "x", "สมศักดิ์"),
        ("გიორგი", "x", "გიორგი"),
        ("❤️Ann", "x", "Ann"),
        ("", "ann.lee", "Ann"),
        ("-,-", "_", "Player"),
    ],
)
def test_the_first_name_comes_out_whole(display_name, local, name):
    assert given_name(display_name, f"{local}@example.org") == name


def test_letters_after_a_name_are_no_nickname(club):
    club["Ann"].sender = '"Ann Lee, PhD" <ann@example.org>'
    club["Ann"].write("create friday acquire")
    answer = club["Ann"].reply("yes")
    assert "Ann" in answer and "PhD" not in answer


def test_a_name_may_mix_raw_letters_and_encoded_words():
    raw = "From: Zoë =?iso-8859-1?q?M=FCller?= Ж <z@example.org>\n\nhello".encode()
    assert read_mail(raw).name == "Zoë Müller Ж"


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("Jo@BÜCHER.example", JO),
        ("jo@XN--bcher-kva.example", JO),
        ("jo@straße.example", "jo@xn--strae-oqa.example"),
        ("jö@भारत.example", "jö@xn--h2brj9c.example"),
    ],
)
def test_a_domain_has_one_spelling(typed, stored):
    assert is_address(typed) and normal(typed) == stored


def test_a_domain_that_cannot_be_spelt_in_ascii_is_refused():
    assert not is_address("jo@-ü.example")


@pytest.mark.parametrize("given", ["jo@bücher.example", JO])
@pytest.mark.parametrize("written", ["jo@bücher.example", JO])
def test_a_player_is_known_in_either_spelling(club, given, written):
    players = [f"--player=Jo <{given}>", "--player=Bob <bob@example.org>"]
    assert shell("game", "create", "friday", "acquire", *players, cwd=club.folder).returncode == 0
    club.run()
    assert club["Jo"].last.head["To"] == f"Jo <{JO}>"
    raw = (
        club["Jo"].draft("set format text").as_bytes().replace(b"jo@example.org", written.encode())
    )
    assert club["Jo"].send(raw).result == "accepted"


@pytest.mark.parametrize("top", ["plus_address = true\n", "plus_address = false\n"])
@pytest.mark.parametrize("is_apple", [True, False])
@pytest.mark.long
def test_an_unsubscribe_button_unsubscribes(tmp_path, top, is_apple):
    club = Club(tmp_path, top, has_archive=False)
    club["Ann"].write("create friday acquire\ninvite di@example.org")
    club["Ann"].reply("yes")
    link = urlsplit(club["Di"].last.head["List-Unsubscribe"].strip("<>"))
    fields = dict(parse_qsl(link.query))
    own = "Apple Mail sent this email to unsubscribe from the message 'friday'."
    text = own if is_apple else fields["body"]
    mail = new_mail("di@example.org", unquote(link.path), fields["subject"], text)
    if is_apple:
        mail["Auto-Submitted"], mail["X-Apple-Unsubscribe"] = "auto-replied", "true"
    assert "You are unsubscribed" in club["Di"].send(mail)
    club["Di"].unread()
    club["Ann"].reply("invite di@example.org")
    assert club["Di"].unread() == []
