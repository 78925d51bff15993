"""An agent on the socket: what it has asked to hear, and the messages that tell it."""

from typing import TYPE_CHECKING, Any

from pomelo_assistant.companion.messages import Payload, stamped
from pomelo_assistant.companion.server import Client
from pomelo_assistant.pet.actions.declaration import Action
from pomelo_assistant.pet.actions.parameters import Choice, Parameter, Switch, Text
from pomelo_assistant.pet.clock import Routine, Track
from pomelo_assistant.pet.probe import BASIC, INTERACTIONS, OPTIONAL, PACE, READINGS, Watch

if TYPE_CHECKING:
    from pomelo_assistant.pet.pet import Pet

GROUPS = {"sensor": (*BASIC, *OPTIONAL), "interaction": INTERACTIONS, "question": ("question",)}
EVENT_NAMES = (*GROUPS, *READINGS, *INTERACTIONS)
IDLE_STEP = 30  # seconds; the idle time alone is news no oftener


class Events(Parameter):
    def parse(self, value: object) -> set[str]:
        one = Choice("", EVENT_NAMES)
        names = [str(one.parse(name)) for name in (value if isinstance(value, list) else [value])]
        return {member for name in names for member in GROUPS.get(name, (name,))}


HELLO: dict[str, Parameter] = {
    "name": Text("", longest=200, default=None),
    "events": Events("", default=None),
    "withhold_private": Switch("", default=False),
    "distant": Switch("", default=False),
}


class Agent:
    def __init__(self, pet: "Pet", client: Client) -> None:
        self.name = ""
        self.withheld = False
        self.distant = False  # on another machine, so its pages are kept from this one's network
        self._probe = pet.probe
        self._client = client
        self.events = {name for group in GROUPS.values() for name in group}
        self._watch: Watch | None = None
        self._told: Payload = {}
        self._stale = False
        self._telling = Track(pet.loop.clock)

    def hello(self, payload: Payload) -> None:
        # First and for good, so that neither a mistake here nor a later hello can undo it.
        self.withheld |= bool(payload.get("withhold_private"))
        self.distant |= bool(payload.get("distant"))
        wishes = Action(self.hello, "", HELLO, public=False).parse(payload)
        self.name = " ".join((wishes["name"] or self.name).split())[:40]
        if wishes["events"] is not None:
            self.events = wishes["events"]
        if wishes["events"] is not None or not self._watch:
            earlier = self._watch
            # The optional ones are caught as they happen, or `get_sensors` would have none.
            self._watch = self._probe.watch({*self.events, *OPTIONAL}, self._changed)
            if earlier:
                earlier.cancel()
            self._tell(self._readings(fresh=True))

    def stop(self) -> None:
        self._telling.stop()
        if self._watch:
            self._watch.cancel()

    def _changed(self, name: str, value: Any) -> None:
        if name not in self.events:
            return
        if name in INTERACTIONS:
            if not self._client.behind:
                self._client.send(stamped("interaction", value))
        elif name != "idle_seconds" or _step(value) != _step(self._told.get(name)):
            self._stale = True
            if not self._telling.playing:
                self._telling.play(self._catch_up())

    def _catch_up(self) -> Routine:
        """Changes that come together, or while it isn't reading, make one message."""
        yield 0.001
        while self._stale:
            if not self._client.behind:
                self._stale, readings = False, self._readings(fresh=False)
                if any(readings.get(name) != self._told.get(name) for name in self.events):
                    self._tell(readings)
            yield PACE

    def _readings(self, fresh: bool) -> Payload:
        on = [name for name, setting in OPTIONAL.items() if setting.get()]
        extra = self.events.difference(OPTIONAL)
        names = [name for name in READINGS if name in BASIC or name in on or name in extra]
        return self._probe.report(names, self.withheld, fresh)

    def _tell(self, readings: Payload) -> None:
        self._told = readings
        self._client.send(stamped("sensor", readings))


def _step(idle_seconds: int | None) -> int | None:
    return idle_seconds and idle_seconds // IDLE_STEP
