"""The second process writes the mails that wait far down a long queue."""

import asyncio

import pytest

from adjudicator.judge.tables import announce, lobby
from adjudicator.mail.keys import without_keys
from adjudicator.notices import Report
from adjudicator.outbox import ahead
from adjudicator.record.format import Record
from tests.rig.club import position


@pytest.fixture
def long_queue(club, monkeypatch):
    """Ten tables whose first mails and next reports all wait, with a stand-in second process."""
    monkeypatch.setattr(ahead, "HEAD_START", 2)
    helped = []

    async def write(mail_ids, now):
        helped.extend(written := club.worker.background.workshop.write_ahead(mail_ids, now))
        return written

    club.run()
    for number in range(10):
        record = Record(**position("two-chains"))
        people = [
            lobby.Person(nick, f"{nick}{number}@example.org".lower()) for nick in record.players
        ]
        with club.judge.transaction() as tx:
            lobby.import_game(tx, f"t{number}", record, people, {})
        with club.judge.transaction() as tx:
            announce.to_table(tx, tx.table_named(f"t{number}"), Report())
    club.worker.dispatcher.ahead = ahead.Ahead(club.judge, write)
    return helped


def texts_by_table(club):
    return [
        [
            without_keys(mail.text).lower().replace(f"t{number}", "the table")
            for nick in ("Ann", "Bob", "Cy")
            for mail in club[f"{nick}{number}"].mails
        ]
        for number in range(10)
    ]


def test_mail_that_is_written_ahead_is_sent_and_explains_each_rule_once(club, long_queue):
    club.run()
    sent = {mail.raw for person in club.people.values() for mail in person.mails}
    used = [one for one in long_queue if one.raw.replace(b"\r\n", b"\n") in sent]
    assert len(sent) == 60 and 0 < len(used) < len(long_queue)
    first, *others = texts_by_table(club)
    assert others == [first] * 9
    assert sum("shares are by each chain's first letter" in text for text in first) == 3


def test_mail_goes_out_though_the_second_process_fails(club, long_queue, caplog):
    async def fail(*_):
        raise OSError("it has ended")

    club.worker.dispatcher.ahead.write = fail
    club.run()
    assert sum(len(person.mails) for person in club.people.values()) == 60
    assert "could not help with the mail: it has ended" in caplog.text


def test_a_letter_that_has_changed_since_is_written_anew(club, long_queue):
    async def main():
        (early := club.worker.dispatcher.ahead).go_on()
        await asyncio.sleep(0)
        unchanged, changed = (one._replace(raw=b"") for one in long_queue[:2])
        return early.take(unchanged), early.take(changed._replace(letter={}))

    assert [bool(mail.raw) for mail in asyncio.run(main())] == [True, False]
