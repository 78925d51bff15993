"""Fires each rule as its condition becomes true."""

import math
from collections.abc import Collection
from typing import TYPE_CHECKING, Any

from pomelo_assistant.companion.messages import Payload
from pomelo_assistant.pet.clock import Track
from pomelo_assistant.pet.conduct.callers import NOBODY, SCRIPT
from pomelo_assistant.pet.conduct.modes import Claim
from pomelo_assistant.pet.script import steps
from pomelo_assistant.pet.script.facts import Condition, Facts

if TYPE_CHECKING:
    from pomelo_assistant.pet.pet import Pet

EVENTS = ("click", "hover", "drag", "notification")
EVENT_PATIENCE = 60.0  # seconds that the answer to an event may wait for its turn
EVENT_MODE_SECONDS = 600.0


class Rule:
    __slots__ = ("claim", "condition", "cooldown", "fired_at", "steps", "true", "uses")

    def __init__(self, compiled: Payload) -> None:
        self.condition: Condition = compiled["if"]
        self.uses: list[str] = compiled["uses"]
        self.claim = Claim(SCRIPT, **compiled["claim"]) if compiled["claim"] else None
        self.steps: list[steps.Step] = compiled["steps"]
        self.cooldown: float = compiled["cooldown"]
        self.true = False
        self.fired_at = -math.inf

    @property
    def identity(self) -> str:
        return repr((self.condition, self.claim, self.steps, self.cooldown))


class Rules:
    def __init__(self, pet: "Pet") -> None:
        self._pet = pet
        self._clock = pet.loop.clock
        self._facts = Facts(pet)
        self._rules: list[Rule] = []
        self._thresholds: dict[str, list[int]] = {}
        self._waiting: dict[Rule, float] = {}  # fired; with when an event's rule gives up
        self._watch: Any = None
        self._timer = Track(self._clock)
        pet.behaviour.on_change = self._time_passed

    def load(self, program: Payload) -> None:
        """A rule that was there before doesn't fire again for being saved again."""
        old = {rule.identity: rule for rule in self._rules}
        new = {rule.identity: rule for rule in map(Rule, program["rules"])}
        self._rules = [old.pop(identity, rule) for identity, rule in new.items()]
        for rule in old.values():
            self._release(rule)
        self._thresholds = program["thresholds"]
        self._facts = Facts(self._pet)
        watch, self._watch = self._watch, self._pet.probe.watch(program["sensors"], self._sensed)
        if watch:
            watch.cancel()
        self._judge(self._rules)
        self._time_passed()

    def _sensed(self, name: str, value: Any) -> None:
        self._facts.forget(name)
        self._time_passed(name)
        if name in EVENTS and value:
            self._facts.event = (name, value.get("target", ""))
            for rule in self._using((name,)):
                if not rule.true and self._facts.holds(rule.condition):
                    self._fire(rule, by_event=True)
            self._facts.event = None
            self._run_waiting()

    def _time_passed(self, *changed: str) -> None:
        """Any waking up is a chance to look at the clocks."""
        moved = [name for name in self._thresholds if self._crossed_a_threshold(name)]
        self._judge(self._using((*changed, *moved)))
        self._run_waiting()
        if self._thresholds:
            self._timer.after(self._facts.seconds_until_change(self._thresholds), self._time_passed)
        elif self._timer.playing:
            self._timer.stop()

    def _crossed_a_threshold(self, name: str) -> bool:
        before = self._facts.value(name)
        self._facts.forget(name)
        now = self._facts.value(name)
        if before is None or now is None:
            return before is not now
        return any((before < mark) != (now < mark) for mark in self._thresholds[name])

    def _using(self, names: Collection[str]) -> list[Rule]:
        wanted = set(names)
        return [rule for rule in self._rules if not wanted.isdisjoint(rule.uses)] if wanted else []

    def _judge(self, rules: list[Rule]) -> None:
        for rule in rules:
            was, rule.true = rule.true, self._facts.holds(rule.condition) is True
            if rule.true and not was:
                self._fire(rule, by_event=False)
            elif was and not rule.true:
                self._release(rule)

    def _fire(self, rule: Rule, by_event: bool) -> None:
        """A mode follows its condition whatever the cooldown."""
        now = self._clock.now
        if rule.claim:
            seconds = EVENT_MODE_SECONDS if by_event else None
            self._pet.behaviour.modes.claim(rule, rule.claim, seconds)
        if rule.steps and now >= rule.fired_at + rule.cooldown:
            self._waiting[rule] = now + EVENT_PATIENCE if by_event else math.inf

    def _release(self, rule: Rule) -> None:
        self._waiting.pop(rule, None)
        self._pet.behaviour.modes.withdraw(rule)

    def _run_waiting(self) -> None:
        for rule, deadline in list(self._waiting.items()):
            if deadline < self._clock.now:
                del self._waiting[rule]
            elif self._has_its_turn(rule, by_event=deadline < math.inf):
                del self._waiting[rule]
                rule.fired_at = self._clock.now
                routine = steps.take(self._pet, rule.steps)
                if any(step[0] in steps.ERRANDS for step in rule.steps):
                    self._pet.behaviour.do(routine, steps.THE_SCRIPT)
                else:
                    next(routine, None)  # all of it, as none of its steps takes time

    def _has_its_turn(self, rule: Rule, by_event: bool) -> bool:
        behaviour, modes = self._pet.behaviour, self._pet.behaviour.modes
        if behaviour.paused:
            return False
        if all(step[0] == "expression" for step in rule.steps):  # which disturbs nobody
            answers_the_user = by_event and behaviour.attention in ("off", "listening")
            return (behaviour.free or answers_the_user) and behaviour.face.turn.rank <= SCRIPT
        hushed = modes.agent_wants_calm or (modes.mode != "active" and not rule.claim)
        return behaviour.free and behaviour.turn.rank == NOBODY and not hushed
