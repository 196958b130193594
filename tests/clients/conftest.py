import json

import pytest

from adjudicator.settings import settings_file
from tests.rig.club import position, real_shell, shell


class Seat:
    """Ann's seat at a table on the real servers. Her prompt is the only mail that she has."""

    address = "ann@rig.test"

    def __init__(self, rig):
        self.rig, self.settings = rig, settings_file.load(rig.write_settings())
        record = position("two-chains")
        (rig.folder / "record.json").write_text(json.dumps(record))
        players = [f"--player={name} <{name.lower()}@rig.test>" for name in record["players"]]
        for words in (["game", "import", "friday", "record.json", *players], ["run", "--once"]):
            done = shell(*words, cwd=rig.folder)
            assert done.returncode == 0, done.stderr
        self.prompt, self.steps_before = rig.next_mail(self.address), len(self._log())

    def _log(self):
        judge = self.settings.judge()
        with judge.transaction() as tx:
            orders = [step.order for step in tx.table_named("friday").position.steps]
        judge.database.close()
        return orders

    def sent(self):
        """Wait for Ann's mail to reach the judge's mailbox, and return it."""
        self.rig.until(lambda: self.rig.search(self.rig.judge, "ALL"))
        return self.rig.fetch(self.rig.judge, "1", "BODY.PEEK[]")

    def _answer(self):
        done = real_shell("run", "--once", cwd=self.rig.folder)
        assert done.returncode == 0, done.stderr
        return self.rig.next_mail(self.address)

    def has_played(self, orders):
        """Have Ann's mail judged. It must be accepted, and add just these orders to the log."""
        sent, answer = self.sent().decode(), self._answer()
        outcome = answer.result, self._log()[self.steps_before :]
        assert outcome == ("accepted", orders), f"{answer}\n{sent}"


@pytest.fixture
def ann(rig):
    return Seat(rig)
