import gc
import os
import shutil
import tempfile
from pathlib import Path
from unittest.mock import patch

import cachetools
import pytest
from hypothesis import settings
from sqlalchemy import event
from sqlalchemy.util import LRUCache

from adjudicator.engine.registry import all_games
from adjudicator.reports import render
from adjudicator.settings import settings_file
from adjudicator.store import database
from adjudicator.store.database import Database
from tests.games.playing import GAMES
from tests.rig import mailrig
from tests.rig.club import Club
from tests.rig.installed import lacking
from tests.rig.office import RealOffice
from tests.rig.postgres import Postgres, find_programs
from tests.rig.prepared import prepared_once

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="run the clubs' tests on PostgreSQL")
    parser.addoption("--update-golden", action="store_true", help="rewrite the transcripts")


def _needs_a_server(item):
    return bool({"postgres", "real_servers_installed"} & set(item.fixturenames))


def pytest_collection_modifyitems(config, items):
    """Mark tests by what they need, and put the long files first, so that cores end together."""
    for item in items:
        if _needs_a_server(item) or item.get_closest_marker("clients"):
            item.add_marker("slow")
        if {"club", "database"} & set(item.fixturenames):
            item.add_marker("long")
    if config.getoption("--postgres"):  # it changes nothing for the others
        items[:] = [item for item in items if "club" in item.fixturenames]
    with_servers = {item.path for item in items if _needs_a_server(item)}
    slow = {item.path for item in items if item.get_closest_marker("slow")}
    items.sort(key=lambda item: (item.path not in with_servers, item.path not in slow))


def _without_fsync(driver, *_):
    """No test cuts the power, so none need wait for the disk."""
    driver.execute("PRAGMA synchronous=OFF")


@pytest.fixture(scope="session", autouse=True)
def warm_process():
    """Give each test what a worker has once it is running: a calm collector and compiled SQL."""
    gc.freeze()
    gc.set_threshold(10_000)
    create, compiled, first = database.create_engine, LRUCache(2000), {}

    def create_engine(url, **options):
        engine = create(url, execution_options={"compiled_cache": compiled}, **options)
        if engine.name == "sqlite":  # the cache is keyed by the dialect
            engine.dialect = first.setdefault("dialect", engine.dialect)
            event.listen(engine, "checkout", _without_fsync)
        return engine

    with patch.object(database, "create_engine", create_engine), patch("os.fsync", lambda _: None):
        yield


@pytest.fixture(scope="session", autouse=True)
def one_renderer():
    """Many tests show the same positions, so they share the templates and what those drew."""
    with patch.object(render, "REMEMBERED_FRAMES", 20_000):
        built_in = render.Renderer()

    def renderer(overrides):
        return render.Renderer(overrides) if overrides else built_in

    png = cachetools.cached(cachetools.LRUCache(1000), key=repr)(render.png)
    with patch.object(settings_file, "Renderer", renderer), patch.object(render, "png", png):
        yield


@pytest.fixture(scope="session")
def postgres():
    server = Postgres(find_programs() or lacking("PostgreSQL's server"))
    yield server
    server.close()


@pytest.fixture(autouse=True)
def no_settings_in_the_environment(monkeypatch):
    for name in [name for name in os.environ if name.startswith("ADJUDICATOR_")]:
        monkeypatch.delenv(name)


@pytest.fixture(autouse=True)
def no_database_in_quick_tests(request, monkeypatch):
    def refuse(*_):
        pytest.fail("Mark a test that opens a database `long`, so that `make quick` leaves it out.")

    if not any(map(request.node.get_closest_marker, ("long", "slow"))):
        monkeypatch.setattr(Database, "__init__", refuse)


@pytest.fixture(autouse=True)
def only_the_built_in_games():
    """Whatever else is installed here would show in the judge's mails."""
    list(all_games())  # which loads them, so that none can join later
    with patch.dict(all_games().games, GAMES, clear=True):
        yield


@pytest.fixture(autouse=True)
def reviews_only_where_marked(request, monkeypatch):
    """A review takes many seconds, and every game that ends would get one."""
    if not request.node.get_closest_marker("review"):
        monkeypatch.setattr("adjudicator.worker.searches.next_wanted", lambda session: None)


@pytest.fixture(autouse=True)
def dns(monkeypatch):
    """The only TXT records that a test's judge can see."""
    records = {}
    monkeypatch.setattr("adjudicator.mail.parse.signatures.look_up", records.get)
    return records


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    path = tmp_path_factory.mktemp("empty") / "judge.db"
    Database(f"sqlite:///{path}").close()
    return path


@pytest.fixture
def club(tmp_path, empty_database, request):
    """A test marked `settings(TEXT)` has those lines at the top of its settings file.

    The archive is kept up only for a test that is marked `archive`.
    """
    lines = [line for mark in request.node.iter_markers("settings") for line in mark.args]
    if request.node.get_closest_marker("every_report"):
        lines.append('defaults.reports = "all"')
    if request.config.getoption("--postgres"):
        lines.insert(0, f'database = "{request.getfixturevalue("postgres").new_database()}"')
    else:
        shutil.copy(empty_database, tmp_path / "judge.db")
    has_archive = request.node.get_closest_marker("archive") is not None
    club = Club(tmp_path, "".join(f"{line}\n" for line in lines), has_archive)
    yield club
    club.judge.database.close()


@pytest.fixture
@prepared_once
def table(club):
    """Ann, Bob and Cy, with Ann to move. Her 3A merges Tower, which all hold, into Luxor."""
    return club.begin("two-chains")


@pytest.fixture
def real_servers_installed():
    try:
        with tempfile.TemporaryDirectory(prefix="rig") as root:
            mailrig.check_machine(Path(root))
    except mailrig.RigError as error:
        lacking(f"Dovecot, Postfix and root: {error}")


@pytest.fixture
def rig(tmp_path, real_servers_installed):
    """Real Dovecot and Postfix on loopback."""
    root = Path(tempfile.mkdtemp(prefix="rig"))
    office = RealOffice(root, tmp_path)
    yield office
    office.close()
    shutil.rmtree(root)
