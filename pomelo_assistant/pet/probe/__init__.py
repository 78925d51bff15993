"""What agents and the behaviour script can learn of the desktop. It runs only while watched."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from pomelo_assistant import settings
from pomelo_assistant.companion.messages import Payload
from pomelo_assistant.desktop.geometry import Point
from pomelo_assistant.desktop.x11 import Window
from pomelo_assistant.pet.clock import Track

if TYPE_CHECKING:
    from pomelo_assistant.pet.pet import Pet
    from pomelo_assistant.pet.probe.sense import Sense

BASIC = ("partner_active", "idle_seconds", "active_window", "mouse_position", "screen_size")
OPTIONAL = {
    "media": settings.SENSE_MEDIA,
    "notification": settings.SENSE_NOTIFICATIONS,
    "clipboard": settings.SENSE_CLIPBOARD,
}
READINGS = (*BASIC, "work_area", "fullscreen", "locked", *OPTIONAL)
INTERACTIONS = ("click", "drag", "hover")
PACE = 0.25  # seconds; no reading is news oftener

Changed = Callable[[str, Any], None]


class Watch:
    def __init__(self, probe: "Probe", names: Iterable[str], changed: Changed) -> None:
        self.names = frozenset(names)
        self.changed = changed
        self._probe = probe

    def cancel(self) -> None:
        self._probe.forget(self)


class Probe:
    def __init__(self, pet: "Pet") -> None:
        self._pet = pet
        self._watches: list[Watch] = []
        self._senses: dict[str, Sense] = {}
        self._latest: Payload = {}
        self._review = Track(pet.loop.clock)

    def watch(self, names: Iterable[str], changed: Changed) -> Watch:
        """`changed` is given the name and value of each reading that changes, or interaction."""
        self._watches.append(watch := Watch(self, names, changed))
        self._run_what_is_needed()
        return watch

    def forget(self, watch: Watch) -> None:
        if watch in self._watches:
            self._watches.remove(watch)
            self._run_what_is_needed()

    def wants(self, name: str) -> bool:
        return any(name in watch.names for watch in self._watches)

    def read(self, name: str) -> Any:
        """None for what can't be known, or may not be told."""
        return (self._senses.get(name) or self._sense(name)).read() if self._may(name) else None

    def report(self, names: Iterable[str], withheld: bool, fresh: bool = True) -> Payload:
        take = self.read if fresh else self.latest
        readings: Payload = {n: None if withheld and n in OPTIONAL else take(n) for n in names}
        if withheld and "active_window" in readings:
            readings["active_window"] = {**readings["active_window"], "title": None}
        return readings

    def latest(self, name: str) -> Any:
        """As the watchers were last told it, which costs nothing, unless that is in doubt."""
        known = name in self._latest and not self._review.playing
        return self._latest[name] if known else self.read(name)

    def window_is(self, word: str, window: Window = None) -> bool | None:
        """Of the active window, unless another is given. None if that is unknown."""
        from pomelo_assistant.pet.probe.windows import window_is

        return window_is(self._pet, word, window)

    def review(self) -> None:
        """For when the settings, the lock, the screen or the focus may have changed."""
        if self._watches:
            self._stop(name for name in self._senses if not self._may(name))
            if not self._review.playing:
                self._review.after(PACE / 5, self._look_again)

    def check(self, *names: str) -> None:
        """Tells the watchers of those readings that have changed, once all are taken."""
        now = {name: self.read(name) for name in names if name in self._latest}
        news = {name: value for name, value in now.items() if value != self._latest[name]}
        self._latest |= news
        for name, value in news.items():
            self._announce(name, value)

    def part_at(self, point: Point) -> str:
        frame, feet = self._pet.view.paint(self._pet.body.look), self._pet.body.position
        x, y = round(point.x - feet.x) + frame.feet[0], round(point.y - feet.y) + frame.feet[1]
        return frame.part_at(x, y) or "body"

    def interacted(self, action: str, target: str, at: Point) -> None:
        self._announce(action, {"action": action, "target": target, "position": at._asdict()})

    def _announce(self, name: str, value: object) -> None:
        for watch in self._watches.copy():
            if name in watch.names and watch in self._watches:
                watch.changed(name, value)

    def _may(self, name: str) -> bool:
        if name in OPTIONAL:
            return OPTIONAL[name].get() and not self._pet.lock.locked
        return not (name == "mouse_position" and self._pet.lock.locked)

    def _look_again(self) -> None:
        self._review.stop()
        self._run_what_is_needed()
        for sense in list(self._senses.values()):
            sense.review()
        self.check(*self._latest)

    def _run_what_is_needed(self) -> None:
        wanted = {name for watch in self._watches for name in watch.names}
        needed = {name for name in (*READINGS, "hover") if name in wanted and self._may(name)}
        self._stop(self._senses.keys() - needed)
        for name in needed - self._senses.keys():
            self._senses[name] = sense = self._sense(name)
            sense.start()
        known = self._latest
        self._latest = {
            n: known[n] if n in known else self.read(n) for n in READINGS if n in wanted
        }

    def _stop(self, names: Iterable[str]) -> None:
        for name in list(names):
            self._senses.pop(name).stop()

    def _sense(self, name: str) -> "Sense":
        from pomelo_assistant.pet.probe.sense import sense_for

        return sense_for(name, self._pet)
