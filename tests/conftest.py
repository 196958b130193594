import os
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

from adjudicator.store.database import Database
from tests.club import Club
from tests.rig import mailrig
from tests.rig.office import RealOffice

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_settings_in_the_environment(monkeypatch):
    for name in [name for name in os.environ if name.startswith("ADJUDICATOR_")]:
        monkeypatch.delenv(name)


@pytest.fixture(autouse=True)
def dns(monkeypatch):
    """The only TXT records that a test's judge can see."""
    records = {}
    monkeypatch.setattr("adjudicator.mail.signatures.look_up", records.get)
    return records


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    path = tmp_path_factory.mktemp("empty") / "judge.db"
    Database(f"sqlite:///{path}").close()
    return path


@pytest.fixture
def club(tmp_path, empty_database, request):
    """A test marked `settings(TEXT)` has those lines at the top of its settings file."""
    shutil.copy(empty_database, tmp_path / "judge.db")
    marks = request.node.iter_markers("settings")
    club = Club(tmp_path, "".join(f"{line}\n" for mark in marks for line in mark.args))
    yield club
    club.judge.database.close()


@pytest.fixture
def table(club):
    """Ann, Bob and Cy, with Ann to move. Her 3A merges Tower, which all hold, into Luxor."""
    return club.begin("two-chains")


@pytest.fixture
def real_servers_installed():
    try:
        with tempfile.TemporaryDirectory(prefix="rig") as root:
            mailrig.check_machine(Path(root))
    except mailrig.RigError as error:
        if os.environ.get("CI"):
            pytest.fail(f"CI must have real mail servers: {error}")
        pytest.skip(f"needs Dovecot, Postfix and root: {error}")


@pytest.fixture
def rig(tmp_path, real_servers_installed):
    """Real Dovecot and Postfix on loopback."""
    root = Path(tempfile.mkdtemp(prefix="rig"))
    office = RealOffice(root, tmp_path)
    yield office
    office.close()
    shutil.rmtree(root)
