"""A player checks a game with nothing but their own mails."""

import json
import re
from hashlib import sha256

import pytest

from adjudicator.engine.chance import Chance
from adjudicator.engine.game import Refusal, bot_mail
from adjudicator.games.acquire.rules.board import TILES
from adjudicator.record import seal
from adjudicator.record.format import parse
from adjudicator.record.position import replay
from adjudicator.record.verify import verify
from tests.games.playing import GAMES, bot_record
from tests.rig.club import shell

HASH = re.compile(r"\b[0-9a-f]{64}\b")


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.archive
@pytest.mark.slow
def test_the_last_mail_has_all_that_verify_needs(club, name):
    record = bot_record(name, 3, "5eed")
    players = club.begin(record.model_dump(), steps=len(record.log) - 2)
    (first_hash,) = HASH.findall(players[0].last.text)
    words = f"adjust Bob {GAMES[name].corrections.examples[0]} because bob@example.org was short"
    assert shell("master", "friday", words, "--yes", cwd=club.folder).returncode == 0
    club.run()
    while not (position := club.position()).over:
        seat = position.awaited[0]
        players[seat].reply("\n".join(bot_mail(position.game, position.view(seat))))

    last = players[0].last
    assert all(player.last.files == last.files for player in players)
    assert list(last.files) == ["friday.json", "friday-replay.html"]
    for words in ("FINAL SCORES", "HOW THE STANDINGS MOVED", "THE SECRETS", "seed 5eed"):
        assert words in last
    assert all(piece in last for piece in position.summary(1)["state"]["hand"])
    assert last.html.count("<img") == 2
    (digest,) = HASH.findall(last.text)
    (club.folder / "mine.json").write_bytes(last.files["friday.json"])
    done = shell("verify", "mine.json", "--hash", first_hash, "--digest", digest, cwd=club.folder)
    assert (done.returncode, done.stderr) == (0, "") and "Not checked" not in done.stdout
    assert "made an adjustment" in done.stdout and "was short" not in done.stdout
    done = shell("verify", "mine.json", "--digest", first_hash, cwd=club.folder)
    assert done.returncode == 1 and "not the one from the last mail" in done.stderr

    content = json.loads(last.files["friday.json"])
    assert json.loads(shell("game", "export", "friday", cwd=club.folder).stdout) == content
    assert json.loads((club.folder / "archive/games/friday/record.json").read_text()) == content
    del content["digest"]
    as_documented = json.dumps(content, sort_keys=True, separators=(",", ":"))
    assert sha256(as_documented.encode()).hexdigest() == digest
    assert players[0].reply("status").files == {}
    assert players[0].reply("archive friday").files == last.files


def other_draws(content):
    tiles = Chance("5eed").shuffled(TILES)
    tiles[-1], tiles[-2] = tiles[-2], tiles[-1]
    content["deal"] = {"start": tiles[:3], "bag": tiles[3:]}


def another_legal_ending(content):
    content["log"][-1]["order"] = "buy none" if content["log"][-1]["order"] != "buy none" else "x"


TAMPERINGS = {
    "seed": (lambda content: content.update(seed="5eee"), "The seed's hash is"),
    "draw": (other_draws, "not those that the hash promised"),
    "illegal order": (lambda content: content["log"][0].update(order="buy 9 Tower"), "Step 1 is"),
    "legal order": (another_legal_ending, "digest is"),
    "score": (lambda content: content["scores"].update(Ann=1), "scores are not those"),
    "no scores": (lambda content: content.pop("scores"), "digest is"),
    "giver": (lambda content: content["log"][5].update(by="master"), "digest is"),
    "cut short": (lambda content: content["log"].pop(), "not over"),
}


@pytest.mark.parametrize(("change", "why"), TAMPERINGS.values(), ids=TAMPERINGS)
def test_a_changed_record_fails(change, why):
    record = seal.sealed(bot_record("acquire", 3, "5eed"))
    told = record.seed_hash, record.digest
    change(content := json.loads(record.dumps()))
    forged = parse(json.dumps(content))
    assert verify(forged).faults
    forged.digest = seal.digest(forged)
    assert why in " ".join(verify(forged, *told).faults)


def test_verify_says_what_it_could_not_check_and_takes_hashes_as_they_are_copied():
    record = bot_record("1630", 3, "5eed")
    verdict = verify(record)
    assert not verdict.faults and len(verdict.unchecked) == 3
    assert f"Ann {replay(record).summary()['scores']['Ann']}" in verdict.unchecked[1]
    sealed = seal.sealed(record)
    copied = f"> {sealed.digest[:30].upper()}\n> {sealed.digest[30:]}."
    assert verify(sealed, sealed.seed_hash, copied)[1:] == ([], [], [])
    with pytest.raises(Refusal, match="64 characters"):
        verify(sealed, sealed.seed_hash[:-1])
