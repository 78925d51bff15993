"""The script's file, as the pet sees it: it notices a save, and has a child do the reading."""

import json
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from pomelo_assistant import places
from pomelo_assistant.companion.messages import LONGEST, Payload
from pomelo_assistant.desktop.watch import FileWatch
from pomelo_assistant.failure import Failure, warn
from pomelo_assistant.i18n import _
from pomelo_assistant.own_command import OUTPUT, OWN_COMMAND
from pomelo_assistant.pet import actions
from pomelo_assistant.pet.body import whereabouts
from pomelo_assistant.pet.clock import Track
from pomelo_assistant.pet.conduct.habits import Habits
from pomelo_assistant.pet.script import steps
from pomelo_assistant.pet.script.rules import Rules

if TYPE_CHECKING:
    from pomelo_assistant.pet.pet import Pet

DEFAULT_PROGRAM = Path(__file__).with_name("default.json")  # scripts/default.toml, compiled
SETTLE_SECONDS = 0.1  # some editors move the old file away before they write the new
MOST_WAITING = 64
RETRY_SECONDS = 5

Answered = Callable[[Payload | Failure], None]


class Script:
    def __init__(self, pet: "Pet") -> None:
        self.mistakes: list[str] = []  # in the file, while the last good script runs instead
        self._pet = pet
        self._rules = Rules(pet)
        self._requests: deque[tuple[bytes, Answered]] = deque()  # the first is with the child
        self._settling = Track(pet.loop.clock)
        self._telling = Track(pet.loop.clock)
        self._seen: object = None
        self._started = False
        self._complained = False

    def start(self) -> None:
        def saved() -> None:
            if watch.changed():
                self._settling.after(SETTLE_SECONDS, self._reload_if_saved)

        with suppress(OSError):  # of which `follow_files` has warned
            watch = FileWatch(*places.script_files())
            self._pet.loop.watch(watch, saved)
        self._reload_if_saved()

    def ask(self, request: Payload, answered: Answered) -> None:
        """One at a time, so that no patch is lost and a flood starts no crowd of processes."""
        held = sum(len(waiting) for waiting, _answered in self._requests)
        if (len(self._requests) >= MOST_WAITING or held > LONGEST) and request["do"] != "load":
            answered(Failure(_("Too many requests for the script are waiting.")))
            return
        self._requests.append((json.dumps(request).encode(), answered))
        if len(self._requests) == 1:
            self._start_child()

    def _reload_if_saved(self) -> None:
        stamps = []
        for file in places.script_files():
            with suppress(OSError):
                found = file.stat()
                stamps.append((found.st_ino, found.st_size, found.st_ctime_ns))
        if stamps == self._seen:
            return
        self._seen = stamps
        if not (stamps or self._started or self._requests):
            self._run(json.loads(DEFAULT_PROGRAM.read_bytes()))
        else:
            self.ask({"do": "load"}, self._loaded_or_retry)

    def _start_child(self) -> None:
        self._pet.children.run(
            [*OWN_COMMAND, "--script"], self._requests[0][0], OUTPUT, self._heard
        )

    def _heard(self, output: bytes) -> None:
        answered = self._requests.popleft()[1]
        if self._requests:
            self._start_child()
        try:
            answer = json.loads(output)
        except ValueError:
            answer = {"error": _("The process that reads the script failed.")}
        if "program" in answer:
            self.mistakes = answer["mistakes"]
            self._telling.stop()
            self._run(answer.pop("program"))
        answered(Failure(answer["error"]) if "error" in answer else answer)

    def _loaded_or_retry(self, answer: Payload | Failure) -> None:
        """A reader that was killed says nothing about the script."""
        if isinstance(answer, Failure):
            self.ask({"do": "load"}, self._loaded)
        else:
            self._loaded(answer)

    def _loaded(self, answer: Payload | Failure) -> None:
        mistakes = [str(answer)] if isinstance(answer, Failure) else self.mistakes
        for mistake in mistakes:
            warn(mistake)
        if mistakes:
            text = _("My script has a mistake, so I'll keep to the last good one.\n{mistake}")
            self._tell(text.format(mistake=mistakes[0].removeprefix(f"{places.config()}/")[:300]))
        elif self._complained:
            self._tell(_("The script is fine now."))
        self._complained = bool(mistakes)

    def _tell(self, text: str) -> None:
        """Once the user can see it."""
        try:
            actions.perform(self._pet, steps.THE_SCRIPT, "show_bubble", {"text": text})
        except Failure:
            self._telling.after(RETRY_SECONDS, lambda: self._tell(text))

    def _run(self, program: Payload) -> None:
        pet, behaviour, habits = self._pet, self._pet.behaviour, Habits(**program["habits"])
        moved_house = habits.default_position not in ("", behaviour.leisure.habits.default_position)
        behaviour.adopt(habits)
        undisturbed = behaviour.gives_way_to(steps.THE_SCRIPT, behaviour.turn)
        if moved_house and undisturbed and not behaviour.modes.agent_wants_calm:
            if self._started:
                behaviour.do(steps.go_home(pet))
            elif not whereabouts.load():  # where the user put it comes first
                pet.body.place(behaviour.leisure.home())
                behaviour.resume()
        self._started = True
        self._rules.load(program)
