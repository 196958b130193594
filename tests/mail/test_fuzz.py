import pytest

from tests.mail import fuzz


@pytest.mark.parametrize("fuzzer", fuzz.FUZZERS)
def test_a_short_run(fuzzer):
    fuzz.run(fuzzer, 300)
