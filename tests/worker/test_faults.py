"""A short run of the fault suite, with every kind of fault once."""

import pytest

from tests.rig import faults


@pytest.mark.usefixtures("real_servers_installed")
def test_games_go_as_undisturbed_ones_do():
    figures = faults.compare(games=2, mails=12, kills=8, others=1)
    assert (figures["kill"], figures["kill_the_second_process"]) == (6, 2)
    assert figures["mails with orders"] == 24
