"""Large and hostile mail. Its speed and memory are measured by benchmarks/hostile.py."""

import pytest

from adjudicator.mail.keys import find_keys
from tests.mail import hostile
from tests.rig.club import shell


@pytest.mark.parametrize("words", hostile.TOO_LARGE)
@pytest.mark.slow
def test_a_mail_past_a_limit_is_refused_and_the_limit_named(club, words):
    answer = club["Ann"].send(hostile.TOO_LARGE[words]())
    assert answer.result == "refused"
    assert words in answer


@pytest.mark.parametrize("name", hostile.SLOW)
def test_a_mail_within_the_limits_is_judged(club, name):
    answer = club["Ann"].send(hostile.SLOW[name](20_000))
    assert answer is None if name == "comments in From" else "too large" not in answer


@pytest.mark.slow
def test_a_turn_with_a_phones_photos_is_ordinary(club, table):
    ann = table[0]
    head = hostile.HEAD + f"References: <{find_keys(ann.last.text)[0]}@example.org>\r\n".encode()
    assert ann.send(hostile.with_photos(51, "play 1G", head)).waiting
    assert ann.send(hostile.with_photos(40, "play 7C", head)).result == "accepted"
    assert club.log()[8:] == ["play 7C"]


def test_a_picture_written_into_the_html_is_ordinary(club):
    page = f'<p>list</p><img src="data:image/png;base64,{"AAAA" * 2_000_000}">'
    assert club["Ann"].send(hostile.html(page)).subject == "Games"


def test_a_pipe_takes_a_mail_that_is_too_large_to_keep(club):
    done = shell("deliver", cwd=club.folder, stdin=hostile.with_photos(55).decode())
    assert done.returncode == 0, done.stderr
    club.run()
    assert "50 MB" in club["Ann"].last
    assert sum(file.stat().st_size for file in club.folder.glob("judge.db*")) < 2_000_000
