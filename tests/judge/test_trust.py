"""Signatures and second addresses. DNS is the `dns` fixture's dictionary."""

from base64 import b64encode
from datetime import timedelta
from email.utils import format_datetime

import dkim
import pytest
from nacl.signing import SigningKey

from adjudicator.demo.client import new_mail, reply
from tests.rig.club import JUDGE

pytestmark = pytest.mark.long

TURN = "play 7C\nbuy 1 Tower"
SECRET = SigningKey(bytes(range(32)))


@pytest.fixture(autouse=True)
def published_keys(dns):
    for domain in (b"example.org", b"example.net"):
        record = b"v=DKIM1; k=ed25519; p=" + b64encode(bytes(SECRET.verify_key))
        dns[b"club._domainkey." + domain + b"."] = record


def fresh(club, text=TURN, sender="ann@example.org", to=JUDGE):
    mail = new_mail(sender, to, "my move", text)
    mail.replace_header("Date", format_datetime(club.now))
    return mail.as_bytes()


def signed(raw, domain=b"example.org", **options):
    key, algorithm = b64encode(bytes(SECRET)), b"ed25519-sha256"
    return dkim.sign(raw, b"club", domain, key, signature_algorithm=algorithm, **options) + raw


def test_a_signed_fresh_mail_needs_no_confirmation(club, table):
    assert table[0].send(signed(fresh(club))).result == "accepted"
    assert club.log()[8:] == TURN.split("\n")
    assert "You have a seat" in club["Di"].send(
        signed(fresh(club, "create sunday acquire", "di@example.org"))
    )


UNSOUND = {
    "another domain": lambda club: signed(fresh(club), b"example.net"),
    "altered": lambda club: signed(fresh(club)).replace(b"buy 1", b"buy 3"),
    "added to": lambda club: signed(fresh(club, "Hello"), length=True) + b"play 7C\r\n",
    "meant for someone else": lambda club: signed(fresh(club, to="bob@example.org")),
    "recipient unsigned": lambda club: signed(fresh(club), include_headers=["from", "date"]),
    "second subject": lambda club: b"Subject: play 7C\r\n" + signed(fresh(club, "Hello")),
    "no key published": lambda club: signed(fresh(club)).replace(b"s=club", b"s=gone"),
    "results of an unnamed server": lambda club: (
        b"Authentication-Results: mx.test; dkim=pass header.d=example.org\r\n" + fresh(club)
    ),
}


@pytest.mark.parametrize("name", UNSOUND)
def test_an_unsound_signature_proves_nothing(club, table, name):
    answer = table[0].send(UNSOUND[name](club))
    assert answer.result == ("refused" if name == "second subject" else "held")
    assert len(club.log()) == 8


def test_a_key_that_is_flagged_as_a_test_proves_nothing(club, table, dns):
    dns.update(
        {name: b"t=s:y; " + record.removeprefix(b"v=DKIM1;") for name, record in dns.items()}
    )
    assert table[0].send(signed(fresh(club))).result == "held"


@pytest.mark.settings("dkim = false")
def test_the_check_can_be_switched_off(club, table):
    assert table[0].send(signed(fresh(club))).result == "held"


def test_a_signed_mail_that_was_held_up_never_lands_on_a_later_turn(club, table):
    late = signed(fresh(club, "play 1G\nbuy none"))
    club.now += timedelta(hours=1)
    for player, tile in zip(table, ("7C", "1D", "5H"), strict=True):
        player.reply(f"play {tile}\nbuy none")
    assert table[0].send(late).result == "held"
    assert table[0].send(signed(fresh(club, "play 1G\nbuy none"))).result == "accepted"


@pytest.mark.settings('authserv_id = "MX.test"', "dkim = false")
@pytest.mark.parametrize(
    ("results", "believed"),
    [
        ("mx.test; spf=pass; dkim=pass (2048-bit key) header.d=example.org header.s=a", True),
        ("mx.test 1;\r\n dkim=pass header.i=@example.org", True),
        ("mx.test; dkim=fail header.d=example.org", False),
        ("mx.test; dkim=pass header.d=example.org.example.net", False),
        ("mx.test; dkim=pass header.d=ample.org", False),
        ("mx.test.example.net; dkim=pass header.d=example.org", False),
        ('mx.test; spf=pass smtp.mailfrom="; dkim=pass header.d=example.org "@example.net', False),
        ("mx.test; spf=none (a (b); dkim=pass header.d=example.org )", False),
        ("mx.test; none\r\nAuthentication-Results: mx.test; dkim=pass header.d=example.org", False),
    ],
)
def test_only_the_named_servers_own_verdict_is_believed(club, table, results, believed):
    answer = table[0].send(f"Authentication-Results: {results}\r\n".encode() + fresh(club))
    assert answer.result == ("accepted" if believed else "held")


def from_work(ann, text, to=None):
    return ann.send(reply((to or ann.last).message, "ann-at-work@example.org", [text]))


def test_an_alias_is_held_until_the_registered_address_confirms_it(club, table):
    ann = table[0]
    assert from_work(ann, "play 7C").result == "held"
    asking = ann.last
    from_work(ann, "yes")
    assert len(club.log()) == 8
    ann.reply("yes", to=asking)
    assert from_work(ann, "buy 1 Tower").result == "accepted"
    assert club.log()[8:] == TURN.split("\n")

    assert ann.reply("forget ann-at-work@example.org").result == "accepted"
    assert from_work(ann, "say: hello").result == "held"


def test_an_alias_needs_its_owners_key_and_learns_nothing(club, table):
    ann, bob, _ = table
    from_work(ann, "play 7C")
    ann.reply("yes")
    work = club["Ann-at-work"]
    assert "YOUR TILES" not in work.write("game friday\nstatus")
    work.write("game friday\nbuy 1 Tower")
    assert from_work(bob, "say: hello").result == "held"
    assert club.log()[8:] == ["play 7C"]
