"""On a real bus, with a clock that the test moves."""

import gc
import os
import selectors

import pytest

from pomelo_assistant.companion import back_off
from pomelo_assistant.pet.clock import Clock
from pomelo_assistant.pet.loop import Loop
from pomelo_assistant.pet.noticing import bus_line
from pomelo_assistant.pet.noticing.bus_line import BusLine


class StillLoop:
    watch = Loop.watch

    def __init__(self):
        self.clock, self.selector = Clock(), selectors.DefaultSelector()

    def notice_the_loss(self):
        while self.selector.get_map():
            ((key, _events),) = self.selector.select(20)
            key.data()

    def try_again(self):
        """Returns how long it waited."""
        pause = self.clock.next_due - self.clock.now
        self.clock.advance(self.clock.next_due)
        return pause


@pytest.fixture
def loop(monkeypatch):
    monkeypatch.setattr(bus_line, "_reached", set())
    return StillLoop()


def test_it_sets_a_timer_only_while_the_bus_is_away(loop, fickle_bus):
    followed = []
    line = BusLine(loop, "SESSION", followed.append)
    assert loop.clock.next_due is None
    fickle_bus.kill()
    loop.notice_the_loss()
    pauses = [loop.try_again() for _ in range(20)]
    assert pauses == sorted(pauses)
    assert (pauses[0], pauses[-1]) == (back_off.FIRST, back_off.LONGEST)
    fickle_bus.start()
    loop.try_again()
    assert (len(followed), loop.clock.next_due) == (2, None)
    line.close()


def test_a_line_opened_during_an_outage_waits_too_until_it_is_closed(loop, fickle_bus):
    BusLine(loop, "SESSION").close()
    fickle_bus.kill()
    line = BusLine(loop, "SESSION")
    assert loop.clock.next_due is not None
    line.close()
    assert loop.clock.next_due is None


def test_a_bus_that_was_never_there_is_not_waited_for(loop):
    BusLine(loop, "SESSION")
    assert loop.clock.next_due is None


def test_outages_leave_nothing_behind(loop, fickle_bus):
    def after_outages(count):
        for _ in range(count):
            fickle_bus.kill()
            loop.notice_the_loss()
            loop.try_again()
            fickle_bus.start()
            loop.try_again()
        gc.collect()
        kept = [o for o in gc.get_objects() if str(type(o).__module__).startswith("jeepney")]
        return len(kept), len(os.listdir("/proc/self/fd"))  # noqa: PTH208

    line = BusLine(loop, "SESSION", lambda bus: bus.on("org.example.Any", "Signal", print))
    objects, descriptors = after_outages(1)
    later_objects, later_descriptors = after_outages(10)
    assert later_objects <= objects and later_descriptors < descriptors + 10
    line.close()
