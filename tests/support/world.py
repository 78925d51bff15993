"""The pet's behaviour and rules on a simulated clock, where hours take a moment."""

import time
from collections import Counter
from random import Random
from types import SimpleNamespace

from pomelo_assistant.desktop.geometry import Point, Rect
from pomelo_assistant.desktop.monitors import Monitor
from pomelo_assistant.pet.body import Body
from pomelo_assistant.pet.body.ground import Ground
from pomelo_assistant.pet.clock import Clock
from pomelo_assistant.pet.conduct.behaviour import Behaviour
from pomelo_assistant.pet.conduct.habits import Habits
from pomelo_assistant.pet.conduct.perch import Perch
from pomelo_assistant.pet.script.rules import Rules
from pomelo_assistant.scripts.checking import check

REACH = Rect(-81, -177, 82, 12)
AREAS = [Rect(0, 30, 1920, 1080), Rect(1920, -400, 3000, 1520)]


class World:
    """Stands for the pet, and for its senses and probe. It has no window to sit on."""

    def __init__(self, seed=1):
        self.pointer_at, self.idle, self.windows = Point(-999, -999), 0, []
        self.readings = {"partner_active": True, "active_window": "code", "locked": False}
        self.reads, self.sounds, self.watched = Counter(), [], ()
        self.clock = Clock()
        self.loop = self.probe = self
        ground = Ground([Monitor(area, area) for area in AREAS], 130, REACH)
        self.body = Body(self.clock, ground, Point(900, 900))
        perch = Perch(self, self.clock)
        perch.find = lambda *_wishes: None
        self.behaviour = Behaviour(self.body, self, self.clock, Random(seed), perch)
        self.rules = Rules(self)
        self.behaviour.pause(False)

    def pointer(self):
        return self.pointer_at

    def idle_seconds(self):
        return self.idle

    def covered(self):
        return self.windows

    def play_sound(self, sound):
        self.sounds.append((sound, round(self.clock.now)))

    def watch(self, names, changed):
        self.watched, self._changed = names, changed
        return SimpleNamespace(cancel=lambda: None)

    def read(self, name):
        self.reads[name] += 1
        return self.idle if name == "idle_seconds" else self.readings.get(name)

    def window_is(self, name):
        return self.read("active_window") == name

    def sense(self, **readings):
        self.readings |= readings
        for name, value in readings.items():
            if name in self.watched:
                self._changed(name, value)

    def follow(self, script):
        program, mistakes = check(script)
        assert not mistakes
        self.behaviour.adopt(Habits(**program["habits"]))
        self.rules.load(program)
        return self

    def set_wall_clock(self, monkeypatch, text):
        start = time.mktime(time.strptime(text, "%Y-%m-%d %H:%M")) - self.clock.now
        wall = SimpleNamespace(time=lambda: start + self.clock.now, localtime=time.localtime)
        monkeypatch.setattr("pomelo_assistant.pet.script.facts.time", wall)

    def moments(self, seconds):
        """Each look and place in turn, with how long it lasts."""
        end, found = self.clock.now + seconds, []
        while self.clock.next_due is not None and self.clock.next_due < end:
            found.append((self.body.look, self.body.position, self.clock.next_due - self.clock.now))
            self.clock.advance(self.clock.next_due)
        self.clock.advance(end)
        return found

    def seconds_in(self, seconds, field="animation"):
        spent = Counter()
        for look, _position, lasting in self.moments(seconds):
            spent[getattr(look.pose, field)] += lasting
        return spent
