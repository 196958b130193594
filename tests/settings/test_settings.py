import os

import pytest

from adjudicator.engine.game import Refusal
from adjudicator.settings import sections, settings_file
from adjudicator.settings.table_options import TableOptions
from tests.rig.club import SETTINGS

ADDRESS = 'address = "Judge@Example.org "\n'
IMAP = '[imap]\nhost = "imap.example.org"\npassword = "hunter2"\n'
OAUTH = '[oauth]\nclient_id = "club"\nrefresh_token = "hunter2"\n'


def load(tmp_path, text):
    (tmp_path / "adjudicator.toml").write_bytes(text.encode())
    return settings_file.load(tmp_path / "adjudicator.toml")


def test_a_file_from_notepad_with_paths_beside_it(tmp_path):
    loaded = load(tmp_path, f'\ufeff{ADDRESS}[maildir]\ninbox = "in"\n'.replace("\n", "\r\n"))
    assert loaded.address == "judge@example.org"
    assert loaded.maildir.inbox == tmp_path / "in"
    assert loaded.database == f"sqlite:///{tmp_path}/judge.db"


def test_one_master_and_capitals(tmp_path):
    text = f'{ADDRESS}masters = "GM@example.org"\n{IMAP}security = "STARTTLS "\n'
    loaded = load(tmp_path, text)
    assert (loaded.masters, loaded.imap.security) == (["gm@example.org"], "starttls")


def test_a_file_in_another_encoding_is_refused_with_the_cure(tmp_path):
    (tmp_path / "adjudicator.toml").write_bytes(ADDRESS.encode("utf-16"))
    with pytest.raises(Refusal, match="Save it as UTF-8"):
        settings_file.load(tmp_path / "adjudicator.toml")


def test_the_environment_wins_and_the_rest_has_defaults(tmp_path, monkeypatch):
    monkeypatch.setenv("ADJUDICATOR_IMAP__PASSWORD", "12345")
    server = load(tmp_path, ADDRESS + IMAP).server("imap")
    assert (server.port, server.security, server.username) == (993, "tls", "judge@example.org")
    assert server.password == "12345"
    assert "12345" not in repr(server)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "address is missing"),
        ('adress = "a@b.org"', "Did you mean address"),
        (ADDRESS + IMAP + 'pasword = "hunter2"', "imap.pasword. Did you mean password"),
        (ADDRESS + IMAP + "poll_seconds = 5", "belongs above the first"),
        (ADDRESS + IMAP + 'security = "ssl"', "'tls', 'starttls' or 'none'"),
        (ADDRESS + '[smtp]\nhost = "example.org:465"', "a port goes in 'port'"),
        (ADDRESS + IMAP + 'ca_file = "ca.pem"', "does not exist"),
        (ADDRESS + IMAP + '[maildir]\ninbox = "in"', "not by both"),
        ("address = judge@example.org", "line 1"),
        ("address = \u201cjudge@example.org\u201d", "straight quotes"),
        (ADDRESS + 'archive = "C:\\Users"', "needs 'single quotes'"),
        (ADDRESS + "plus_address = False", "small letters"),
        (ADDRESS + 'host = "imap.example.org"', "belongs under [imap] or [smtp]"),
        (ADDRESS + '_env_file = "hunter2"', "no setting _env_file"),
        (ADDRESS + OAUTH + 'provder = "google"', "Did you mean provider"),
        (ADDRESS + OAUTH + 'token_url = "http://example.org/token"', "must start with https"),
    ],
)
def test_a_fault_is_named_without_showing_a_password(tmp_path, text, why):
    with pytest.raises(Refusal) as refusal:
        load(tmp_path, text)
    assert why in refusal.value.why
    assert "hunter2" not in refusal.value.why


@pytest.mark.parametrize(
    ("name", "value", "why"),
    [
        ("ADJUDICATOR_DAILY_BUDGET", "", "ADJUDICATOR_DAILY_BUDGET: daily_budget"),
        ("ADJUDICATOR_MASTERS", "a@b.org,c@d.org", "ADJUDICATOR_MASTERS must be JSON"),
    ],
)
def test_a_fault_in_the_environment_names_its_variable(tmp_path, monkeypatch, name, value, why):
    monkeypatch.setenv(name, value)
    with pytest.raises(Refusal, match=why):
        load(tmp_path, ADDRESS)


def test_what_the_environment_hides_is_warned_of(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("ADJUDICATOR_ADDRESS", "judge@example.org")
    monkeypatch.setenv("ADJUDICATOR_IMAP_PASSWORD", "hunter2")
    settings_file.load(tmp_path / "typo.toml")
    file, variable = caplog.messages
    assert "typo.toml" in file and "Did you mean ADJUDICATOR_IMAP__PASSWORD?" in variable


@pytest.mark.skipif(os.geteuid() != 0, reason="needs root")
def test_root_is_warned_off_another_users_judge(tmp_path, caplog):
    load(tmp_path, ADDRESS)
    assert caplog.messages == []
    os.chown(tmp_path / "adjudicator.toml", 65534, -1)
    load(tmp_path, ADDRESS)
    assert "Run the command as that user" in caplog.text


def test_the_defaults_serve_new_tables_and_new_members_alone(club, table):
    given = 'defaults = {deadline = "2d", reports = "daily", timezone = "paris", listed = false}\n'
    file = club.folder / "adjudicator.toml"
    file.write_text(given + file.read_text())
    with settings_file.load(file).judge().transaction() as tx:
        assert tx.member("ann@example.org").reports == "mine"
        assert tx.member("di@example.org").timezone == "Europe/Paris"
        assert tx.config.table_defaults == {"deadline": "2d", "listed": "False"}
    assert set(TableOptions.names()) <= set(sections.DefaultSettings.model_fields)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ('cooling = "soon"', "not a length of time"),
        ('cooling = "3d"', "at most 24 hours"),
        ('colling = "15m"', "Did you mean cooling"),
        ('press = "loud"', "press"),
    ],
)
def test_a_bad_default_names_its_fault(tmp_path, line, why):
    (tmp_path / "a.toml").write_text(f"{SETTINGS}\n[defaults]\n{line}\n")
    with pytest.raises(Refusal, match=why):
        settings_file.load(tmp_path / "a.toml")
