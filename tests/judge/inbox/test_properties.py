"""What holds for any series of mails. Each seed plays one series."""

import random

import pytest
from sqlalchemy import select

from adjudicator.demo.client import reply
from adjudicator.store.tables import Row
from tests.mail.test_reading import QUOTES, send

SEEDS = [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 4))]
LINES = [
    *("play 7C\nbuy none", "play 3A\nsell all", "play 1D", "play 5H\nbuy 1 Luxor", "keep all"),
    *("if Tower is taken over: sell all", "cancel", "cancel all", "resign", "leave", "back"),
    *("say: Hello.", "press to Cy\npsst\nendpress", "set format text", "away until 20 March"),
    *("set address new@example.org", "unsubscribe", "create sunday acquire bots 1", "status"),
    *("invite di@example.org", "watch friday", "history turn 5", "Good luck!"),
]
MASTERS_LINES = [
    *("pause", "resume", "extend 2d", "process turn 4", "undo", "reveal", "abort", "reshuffle"),
    *("rollback 6", "adjust Bob cash +100", "override Ann: default", "amend 3: buy 1 Tower"),
    *("replace Bob with bot", "replace Cy with di@example.org", "announce: Hello.", "resend Ann"),
]
# What a reader has been told is part of the mail's own bookkeeping, and even a refused mail ends
# the question that it answers.
NOT_COMPARED = {
    "answered",
    "remind_at",
    "inbound",
    "maildir_file",
    "outbound",
    "mailbox",
    "news",
    "notes",
    "reported",
}


def stored(club):
    with club.judge.database.reading() as session:
        return {
            name: session.execute(
                select(*(c for c in table.c if c.name not in NOT_COMPARED)).order_by(table.c.id)
            ).all()
            for name, table in Row.metadata.tables.items()
            if name not in NOT_COMPARED
        }


def some_mail(dice, club, table):
    person = dice.choice([*table, *table, club["GM"]])
    lines = MASTERS_LINES if person is club["GM"] else LINES
    return person, "\n".join(["game friday", *dice.sample(lines, dice.randint(1, 3))])


@pytest.mark.parametrize("seed", SEEDS)
def test_a_preview_or_a_refusal_changes_nothing_but_the_mail_queues(club, table, seed):
    dice, checked = random.Random(seed), 0
    club["GM"].write("hello")
    for _ in range(12):
        person, text = some_mail(dice, club, table)
        if dice.random() < 0.4 and person is not club["GM"]:
            person.send(reply(person.last.message, "work@example.org", ["say: From work."]))
            text = dice.choice(["yes", "no"]) + "\n" + text
        text += dice.choice(["\npreview", "\npreview", "\nplay 13Z", "\nwatch nothing", ""])
        before, others = stored(club), [len(one.mails) for one in table if one is not person]
        answer = person.reply(text)
        if "preview" in text or answer.result == "refused":
            assert stored(club) == before, text
            assert others == [len(one.mails) for one in table if one is not person], text
            checked += 1
    assert checked >= 6


@pytest.mark.parametrize("seed", SEEDS)
def test_a_trial_that_passes_also_passes_when_confirmed(club, table, seed):
    dice, confirmed = random.Random(f"trial {seed}"), 0
    for _ in range(14):
        person, text = some_mail(dice, club, table)
        if (asking := person.write(text)) and asking.result == "held":
            answer = person.reply("yes", to=asking)
            assert answer.result != "refused" and "Please confirm" not in answer.status, text
            confirmed += 1
    assert confirmed


SENTENCES = [
    *("Shall we merge Tower into Luxor next turn?", "Hi there,", "play 7C", "Best wishes", ""),
    *("Tell me before I make my move.", "Nothing is wanted of you now. The game is waiting for"),
    "I have been thinking about this for a week, and I really cannot say",
]


@pytest.mark.parametrize("seed", SEEDS)
def test_private_press_reaches_only_those_named_over_any_series_of_replies(club, table, seed):
    dice, frames, secrets = random.Random(seed), {}, {}
    for number in range(12):
        writer = dice.choice(table)
        if writer not in frames or dice.random() < 0.3:
            readers = [one for one in table if one is not writer]
            frames[writer] = [(to, dice.sample(SENTENCES, 2)) for to in dice.sample(readers, 2)]
        text, new = "", {}
        for to, (opening, closing) in frames[writer]:
            new[secret := f"Secret{number}for{to.name}"] = to
            secrets[secret] = (writer, to)
            text += f"press to {to.name}\n{opening}\n{secret}\n{closing}\nendpress\n"
        quote = dice.choice(list(QUOTES.values()))(writer.last)
        answer = send(writer, dice.choice([f"{text}\n{quote}", f"{quote}\n\n{text}"]))
        assert answer.result == "accepted", answer
        assert all(secret in to.last for secret, to in new.items())
    for secret, knowing in secrets.items():
        for person in table:
            count = sum(secret in mail for mail in person.mails)
            assert count == (person in knowing), (secret, person.name)
    assert len(club.log()) == 8
