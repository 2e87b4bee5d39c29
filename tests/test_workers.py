import os
import time

import pytest

from citegist.workers import Crash, ProcessPool


def test_results_come_in_order():
    assert list(ProcessPool(60).map(abs, range(0, -30, -1))) == list(range(30))


def test_a_hang_costs_only_its_item():
    assert list(ProcessPool(3, size=1).map(time.sleep, [0, 600, 0])) == [None, Crash("took more than 3 seconds"), None]


def test_a_crash_costs_only_its_item():
    assert list(ProcessPool(60, size=1).map(os._exit, [3, 4])) == [Crash("crashed its reader")] * 2


def test_printing_does_not_disturb_the_pipe():
    assert list(ProcessPool(60, size=1).map(print, ["noise"] * 3)) == [None] * 3


def test_an_exception_reaches_the_caller():
    with pytest.raises(ValueError, match="invalid literal"):
        list(ProcessPool(60).map(int, ["x"]))
