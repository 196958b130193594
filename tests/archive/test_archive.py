"""What the archive holds, and when it is written."""

import asyncio
import logging
import re
import shutil
from urllib.parse import urldefrag

import pytest

from adjudicator.archive import folder, pages
from adjudicator.judge.tables import lobby
from adjudicator.record.format import parse
from adjudicator.record.position import every_position
from adjudicator.record.verify import verify
from adjudicator.reports.course import Course
from adjudicator.reports.replay import replay_page
from adjudicator.worker import loop
from tests.games.playing import GAMES, bot_record
from tests.outside import ROOT
from tests.rig.club import Club, shell

TILE = re.compile(r"\b(?:1[0-2]|[1-9])[A-I]\b")
SEED = "5eed" * 4  # too long to turn up in a hash by chance

pytestmark = [pytest.mark.archive, pytest.mark.slow]


def files(root):
    found = (path for path in sorted(root.rglob("*")) if path.is_file())
    return {path.relative_to(root).as_posix(): path.read_text() for path in found}


def kept(club):
    return files(club.folder / "archive")


def written(club):
    paths = (path for path in (club.folder / "archive").rglob("[!.]*") if path.is_file())
    return {path.name: (path.stat().st_ino, path.stat().st_mtime_ns) for path in paths}


def master(club, command):
    club["GM"].write(f"game friday\n{command}")
    assert club["GM"].reply("yes").result == "accepted"


def assert_links_work(root):
    for name, text in files(root).items():
        for link in re.findall(r'href="([^"]+)"', text) if name.endswith(".html") else ():
            if not link.startswith("data:"):
                path, anchor = urldefrag(link)
                target = (root / name).parent / path if path else root / name
                assert target.is_file(), (name, link)
                assert "=" in anchor or not anchor or f'id="{anchor}"' in target.read_text()


def assert_a_rebuild_gives_the_same(club):
    before = kept(club)
    shutil.rmtree(club.folder / "archive")
    club.settings.renderer.memo.clear()
    club.worker.archivist.archive.update(afresh=True)
    assert kept(club) == before


def test_a_turn_writes_only_what_it_changed(club, table):
    before = written(club)
    table[1].reply("status")
    assert written(club) == before
    table[0].reply("play 7C\nbuy 2 Tower")
    changed = {name for name, stamp in written(club).items() if before.get(name) != stamp}
    turns = {f"turn-{turn}.{kind}" for turn in (4, 5) for kind in ("html", "txt")}
    assert changed == {"index.html", "replay.html", *turns}
    assert "Ann buys 2 Tower" in kept(club)["games/friday/turn-4.txt"]
    assert_a_rebuild_gives_the_same(club)


def test_the_command_rebuilds_what_is_missing_or_spoilt(club, table):
    before = kept(club)
    (club.folder / "archive/games/friday/turn-1.html").write_text("spoilt")
    (club.folder / "archive/games/friday/.state.json").write_text("{")
    (club.folder / "archive/games/friday/turn-2.txt").unlink()
    done = shell("archive", cwd=club.folder)
    assert (done.returncode, done.stderr) == (0, "")
    assert "1 game; 2 files changed" in done.stdout and kept(club) == before


def test_a_running_game_shows_press_and_corrections_but_no_secret(club, table):
    ann, bob, cy = table
    bob.reply("say: Write to bob@elsewhere.example about Tower\npress to Cy\nour plot\nendpress")
    cy.reply("if Tower is taken over: keep all")
    ann.reply("play 7C\nbuy 2 Tower")
    master(club, "rollback 8 reshuffle because ann@example.org misread the board")
    ann.reply("play 3A\ntrade all\nbuy 1 Luxor")
    bob.reply("sell all")
    attached = club["Zoe"].write("archive friday").files
    assert list(attached) == ["friday-replay.html"]

    pages_, state = kept(club), club.position().state
    everything = "\n".join([*pages_.values(), attached["friday-replay.html"].decode()])
    assert set(TILE.findall(everything)) == {*state.board.cells, "7C"}
    seed = next(order.split()[-1] for order in club.log() if "reshuffle" in order)
    for secret in (seed, "our plot", "You draw", "(standing)", "key-", "example"):
        assert secret not in everything
    front = pages_["games/friday/index.html"]
    assert "Write to [address] about Tower" in front and "misread the board" not in everything
    assert "Ann places 7C" in pages_["games/friday/superseded-1-turn-4.txt"]
    live = pages_["games/friday/turn-4.txt"]
    assert "Ann places 3A" in live and "7C" not in live and "took the game back" in live
    assert_links_work(club.folder / "archive")
    assert_a_rebuild_gives_the_same(club)


def test_a_sealed_answer_leaves_no_trace_in_a_replay(club):
    record = bot_record("1630", 4, "5eed")
    positions, checked = list(every_position(record)), set()
    for step, position in enumerate(positions[:-1]):
        if len(position.awaited) > 1 and position.view(None).phase not in checked:
            seat = position.awaited[0]
            choices = position.game.choices(position.view(seat))
            courses = [
                Course([*positions[: step + 1], position.after(seat, order)])
                for order in (choices[0], choices[-1])
            ]
            one, other = (replay_page(club.settings.renderer, "x", c) for c in courses)
            assert one == other
            checked.add(position.view(None).phase)
    assert checked >= {"start", "vote", "market"}


def test_a_reopened_game_takes_its_secrets_back(club):
    record = bot_record("acquire", 2, SEED, rules="classic")
    club.begin(record.model_dump())
    over = kept(club)
    assert not verify(parse(over["games/friday/record.json"])).faults
    assert "As Ann" in over["games/friday/replay.html"] and 'id="results"' in over["index.html"]
    master(club, "rollback 20")
    again = kept(club)
    assert "games/friday/record.json" not in again and "games/friday/turn-20.html" not in again
    assert not re.search(f"{SEED}|As Ann|You draw|Your tiles", "".join(again.values()))
    assert 'id="results"' not in again["index.html"]
    assert_links_work(club.folder / "archive")


def test_results_tell_namesakes_apart(club):
    record = bot_record("acquire", 2, SEED, rules="classic")
    for name, other in (("one", "bob@example.org"), ("two", "robert@example.org")):
        people = [lobby.Person("Ann", "ann@example.org"), lobby.Person("Bob", other)]
        with club.judge.transaction() as tx:
            lobby.import_game(tx, name, record, people, {}, None)
    club.run()
    results = kept(club)["index.html"].partition('id="results"')[2]
    rows = re.findall(r'>(\w+)</a> <td class="r">(\d)', results)
    assert sorted(rows) == [("Ann", "2"), ("Bob", "1"), ("Bob2", "1")]


def test_reports_link_to_the_archive_unless_their_table_is_unlisted(tmp_path):
    club = Club(tmp_path, 'archive_url = "https://club.example/"\n')
    ann = club.begin("two-chains")[0]
    assert "\nhttps://club.example/games/friday/replay.html\n" in ann.last.text
    assert 'href="https://club.example/games/friday/replay.html"' in ann.last.html
    club.begin("two-chains", name="quiet", listed="false")
    assert "club.example" not in ann.last.text + ann.last.html
    assert "quiet" not in repr(kept(club))
    assert "quiet-replay.html" in ann.reply("archive quiet").files


def test_mail_goes_on_while_the_archive_cannot_be_written(club, caplog):
    (club.folder / "archive").write_text("in the way")
    ann = club.begin("two-chains")[0]
    assert ann.reply("play 7C\nbuy none").result == "accepted"
    warnings = [line.message for line in caplog.records if line.levelno == logging.WARNING]
    assert len(warnings) == 1 and "The archive is not up to date" in warnings[0]
    done = shell("archive", cwd=club.folder)
    assert done.returncode == 1 and "archive: File exists" in done.stderr
    (club.folder / "archive").unlink()
    club.run()
    assert "Ann places 7C" in kept(club)["games/friday/turn-4.txt"]


def test_one_game_that_fails_does_not_stop_the_others(club, monkeypatch, caplog):
    files_of = pages.GamePages.files
    monkeypatch.setattr(
        pages.GamePages,
        "files",
        lambda self, shelf: 1 / 0 if self.source.name == "bad" else files_of(self, shelf),
    )
    club.begin("two-chains", name="bad")
    club.begin("two-chains", name="good")
    assert "games/good/index.html" in kept(club) and "bad: ZeroDivisionError" in caplog.text
    club.run()
    assert "bad: ZeroDivisionError" in shell("health", cwd=club.folder).stderr
    assert_links_work(club.folder / "archive")


def test_a_write_that_fails_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def half(path, content):
        path.write_text(content.decode()[:2])
        raise OSError("No space left on device")

    folder.write(tmp_path / "page.html", "old")
    monkeypatch.setattr(type(tmp_path), "write_bytes", half)
    with pytest.raises(OSError, match="No space"):
        folder.write(tmp_path / "page.html", "newer")
    assert files(tmp_path) == {"page.html": "old"}


def test_a_running_worker_keeps_the_archive_current(club, table, monkeypatch):
    monkeypatch.setattr(loop, "ARCHIVE_SECONDS", 0.05)
    club.judge.receive(table[0].draft("play 7C\nbuy none").as_bytes())

    async def until_written():
        serving = asyncio.create_task(loop.Worker(club.judge, club.settings).serve())
        async with asyncio.timeout(60):
            while not (club.folder / "archive/games/friday/turn-5.html").exists():
                await asyncio.sleep(0.02)
        serving.cancel()

    asyncio.run(until_written())
    assert "Ann places 7C" in kept(club)["games/friday/turn-4.txt"]


def test_the_sample_has_a_sound_game_of_each_kind():
    sample = ROOT / "archive/sample"
    records = [parse(path.read_text()) for path in sample.glob("games/*/record.json")]
    assert sorted(record.game for record in records) == sorted(GAMES)
    assert [verify(record).faults for record in records] == [[]] * len(GAMES)
    assert_links_work(sample)


def test_a_nickname_cannot_put_an_address_in_the_archive(club):
    club["Ann"].write("create friday acquire")
    club["Ann"].reply("yes")
    answer = club["Bob"].write("join friday as bob@example.org")
    assert answer.result == "refused" and "no :, ; or @" in answer
