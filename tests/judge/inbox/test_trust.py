"""Signatures and second addresses. DNS is the `dns` fixture's dictionary."""

from base64 import b64encode
from email.utils import format_datetime

import dkim
import pytest
from nacl.signing import SigningKey

from adjudicator.demo.client import new_mail, reply
from tests.rig.club import JUDGE

pytestmark = pytest.mark.long

TURN, CREATE = "play 7C\nbuy 1 Tower", "create sunday acquire"
SECRET = SigningKey(bytes(range(32)))


@pytest.fixture(autouse=True)
def published_keys(dns):
    for domain in (b"example.org", b"example.net"):
        record = b"v=DKIM1; k=ed25519; p=" + b64encode(bytes(SECRET.verify_key))
        dns[b"club._domainkey." + domain + b"."] = record


def fresh(club, text=CREATE, sender="ann@example.org", to=JUDGE):
    mail = new_mail(sender, to, "my move", text)
    mail.replace_header("Date", format_datetime(club.now))
    return mail.as_bytes()


def signed(raw, domain=b"example.org", **options):
    key, algorithm = b64encode(bytes(SECRET)), b"ed25519-sha256"
    return dkim.sign(raw, b"club", domain, key, signature_algorithm=algorithm, **options) + raw


def test_a_signed_mail_opens_or_joins_a_table_with_no_confirmation(club):
    opening = fresh(club, f"{CREATE}\ninvite bob@example.org")
    assert "I have invited bob" in club["Ann"].send(signed(opening))
    assert "You have a seat" in club["Di"].send(
        signed(fresh(club, "join sunday", "di@example.org"))
    )


@pytest.mark.parametrize(
    ("name", "text"),
    [
        *(("Ann", text) for text in (TURN, "set address di@example.org", "export my data")),
        *(("Ann", text) for text in ("say: Hello.", "cancel all", f"{CREATE}\nset name Nan")),
        ("GM", "game friday\npause"),
    ],
)
def test_a_signature_proves_only_a_domain(club, table, name, text):
    person = club[name]
    assert person.send(signed(fresh(club, text, person.address))).result == "held"
    assert not person.last.files and not club["Di"].mails and not table[1].unread()
    assert person.reply("yes").result == "accepted"


def test_a_signed_mail_takes_no_move_back(club, table):
    proposal = table[0].reply("paly 7C")
    table[0].send(signed(fresh(club, f"{CREATE}\nno, not that")))
    assert table[0].reply("yes", proposal).result == "accepted"


UNSOUND = {
    "another domain": lambda club: signed(fresh(club), b"example.net"),
    "altered": lambda club: signed(fresh(club)).replace(b"sunday", b"monday"),
    "added to": lambda club: signed(fresh(club, "Hello"), length=True) + b"create x acquire\r\n",
    "meant for someone else": lambda club: signed(fresh(club, to="bob@example.org")),
    "recipient unsigned": lambda club: signed(fresh(club), include_headers=["from", "date"]),
    "second subject": lambda club: b"Subject: create x acquire\r\n" + signed(fresh(club, "Hello")),
    "no key published": lambda club: signed(fresh(club)).replace(b"s=club", b"s=gone"),
    "results of an unnamed server": lambda club: (
        b"Authentication-Results: mx.test; dkim=pass header.d=example.org\r\n" + fresh(club)
    ),
}


@pytest.mark.parametrize("name", UNSOUND)
def test_an_unsound_signature_proves_nothing(club, table, name):
    answer = table[0].send(UNSOUND[name](club))
    assert answer.result in ("held", "refused")
    assert "You have a seat" not in answer


def test_a_key_that_is_flagged_as_a_test_proves_nothing(club, table, dns):
    dns.update(
        {name: b"t=s:y; " + record.removeprefix(b"v=DKIM1;") for name, record in dns.items()}
    )
    assert table[0].send(signed(fresh(club))).result == "held"


@pytest.mark.settings("dkim = false")
def test_the_check_can_be_switched_off(club, table):
    assert table[0].send(signed(fresh(club))).result == "held"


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
