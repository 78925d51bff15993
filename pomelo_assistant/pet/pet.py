"""The pet: its body and behaviour, joined to the screen, the socket and the assistant."""

import os
import signal
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random

from Xlib.error import ConnectionClosedError

from pomelo_assistant import places, reminders, settings
from pomelo_assistant.audio import effects
from pomelo_assistant.avatar.skins import Skin, chosen_skin
from pomelo_assistant.companion.client import Connection
from pomelo_assistant.companion.messages import Message, Payload
from pomelo_assistant.companion.server import Client, Server
from pomelo_assistant.desktop import monitors
from pomelo_assistant.desktop.appearance import Appearance
from pomelo_assistant.desktop.geometry import Point
from pomelo_assistant.desktop.lock_state import LockState
from pomelo_assistant.desktop.x11 import Screen
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.peers import stop_listener
from pomelo_assistant.pet import actions, instance, introductions, whereabouts
from pomelo_assistant.pet.alarm import Alarm
from pomelo_assistant.pet.assistant_link import AssistantLink
from pomelo_assistant.pet.behaviour import Attention, Behaviour
from pomelo_assistant.pet.body import FRAME, Body
from pomelo_assistant.pet.bridge_link import BridgeLink
from pomelo_assistant.pet.clock import Routine, Track
from pomelo_assistant.pet.ground import Ground
from pomelo_assistant.pet.hearing import Hearing
from pomelo_assistant.pet.hotkey import Hotkey
from pomelo_assistant.pet.loop import Loop
from pomelo_assistant.pet.mouth import Mouth
from pomelo_assistant.pet.news import follow_buses, follow_files
from pomelo_assistant.pet.overlays import Overlays
from pomelo_assistant.pet.perch import Perch
from pomelo_assistant.pet.probe import Probe
from pomelo_assistant.pet.questions import Questions
from pomelo_assistant.pet.screen_events import ScreenEvents
from pomelo_assistant.pet.script.source import Script
from pomelo_assistant.pet.sessions import Sessions
from pomelo_assistant.pet.surroundings import Surroundings
from pomelo_assistant.pet.view import View
from pomelo_assistant.pet.wardrobe import Wardrobe

APPROACH_SECONDS = 1.5
GREET_AFTER = 3.0  # seconds: once it has walked in


class Pet:
    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self.loop = Loop()
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            self.loop.on_signal(number, self.loop.stop)
        self.loop.on_signal(signal.SIGCHLD, self._reap)
        clock = self.loop.clock
        self.appearance = Appearance(self.survey)
        self.lock = LockState(self.check_visibility)
        self.surroundings = Surroundings(screen, self.loop)
        self.sessions = Sessions(self)
        self.probe = Probe(self)
        self.overlays = Overlays(self)
        self.hearing = Hearing(self)
        self.hotkey = Hotkey(screen, clock)
        self._sound = Track(clock)
        self.alarm = Alarm(clock, self._ring)
        self._scale = monitors.scale(screen)
        self.view = View(screen, *self._style())
        ground = self._ground()
        corner = ground.fields[0].feet
        self.body = Body(clock, ground, whereabouts.load() or Point(corner.right, corner.bottom))
        perch = Perch(self, clock)
        self.behaviour = Behaviour(self.body, self.surroundings, clock, Random(), perch)
        self.behaviour.modes.on_change.append(self.check_visibility)
        self.mouth = Mouth(self.body, clock)
        self.behaviour.leisure.being_read = lambda: self.overlays.showing or self.mouth.busy
        self.sessions.on_leave.append(self.behaviour.outlive)
        self.script = Script(self)
        self.wardrobe = Wardrobe(self)
        self.events = ScreenEvents(self)
        self.assistant = AssistantLink(self._socket_path(), self._assistant_gone)
        self.server = Server(self.assistant.socket, self.loop.selector, self.sessions)
        self._bridge = BridgeLink(clock, self.assistant.socket == places.companion_socket())
        self.questions = Questions(self)
        self.sessions.handlers["leave"] = self._may_leave
        self.sessions.handlers |= dict.fromkeys(actions.MESSAGE_TYPES, partial(actions.hear, self))
        self._visible = self._fullscreen = False
        screen.display.sync()  # so that the next command finds us

    def run(self, request: instance.Request | None, text: str | None) -> None:
        try:
            with suppress(OSError):
                reminders.hold_clock()
            follow_files(self)
            follow_buses(self)
            self.survey()
            self.script.start()
            self._enter(request, text)
            self.alarm.reload()
            Track(self.loop.clock).play(self._introduce())
            self.loop.run(self._show)
            instance.withdraw(self.screen)
        except ConnectionClosedError:  # the user logged out
            raise SystemExit from None
        finally:
            self.assistant.stop()
            self._bridge.stop()
            self.server.close()
            stop_listener(places.lease_socket())  # nothing of ours outlives the session

    def summon(self, request: str, **details: object) -> None:
        """Stops at once, rather than when the assistant is up."""
        if self.behaviour.attention == "off" and request != "settings":
            self.attend("listening")
            if request in ("ask", "toggle"):
                self.play_sound("summon")
        if request == "settings":  # where the user sees whether the key works now
            self.hotkey.bind(settings.HOTKEY.get(), again=True)
        payload = {"request": request, "state": self.state(), **details}
        self.assistant.summon(Message("summon", payload))

    def attend(self, attention: Attention) -> None:
        was_attending = self.behaviour.attention != "off"
        self.behaviour.attend(attention)
        if was_attending != (attention != "off"):
            self.check_visibility()

    def play_sound(self, event: str) -> None:
        """A moment later, as asking the desktop about do-not-disturb mustn't delay a summons."""
        self._sound.after(FRAME, partial(effects.play, event))

    def survey(self) -> None:
        """Takes in the settings and the screen as they are now."""
        window, fields = self.view.window, self.body.ground.fields
        self._scale = monitors.scale(self.screen)
        self.view.restyle(*self._style())
        self.wardrobe.check()
        if self.view.window is not window:
            self.events.handling.let_go()
        self.hotkey.bind(settings.HOTKEY.get())
        self._bridge.follow_settings()
        self.body.ground = self._ground()
        self.body.place(self.body.position)
        if self.body.ground.fields != fields:
            self.behaviour.resume()  # its target may be gone
        elif self.body.pose.animation == "walk" and not settings.WANDER.get():
            self.behaviour.reconsider()
        self.check_visibility()
        self.tell_state()

    def check_visibility(self) -> None:
        self._fullscreen = self.surroundings.fullscreen_on(self.body.field.monitor.whole)
        away = self.behaviour.modes.mode == "away"
        in_the_way = (self._fullscreen or away) and self.behaviour.free
        self._visible = settings.PET.get() and not self.lock.locked and not in_the_way
        self.behaviour.pause(not self._visible)
        self.behaviour.perch.review()
        self.probe.review()
        self.hearing.review()

    def state(self) -> Payload:
        body = self.body
        return {
            "position": {"x": round(body.position.x), "y": round(body.position.y)},
            "size": body.size,
            "height": round(-self.view.window.reach.top * body.size / body.ground.size),
            "area": body.field.monitor.free._asdict(),
            "visible": self._visible,
            "held": self.behaviour.held,
            "attention": self.behaviour.attention,
            "animation": body.pose.animation,
            "expression": body.pose.expression,
            "avatar": self.wardrobe.worn,
            "avatar_problem": self.wardrobe.problem,
            "mouth": body.look.pose.mouth,
            "frames_painted": self.view.frames_painted,
            "dark": self.appearance.dark,
            "accent": self.appearance.accent,
            "scale": self._scale,
            "fullscreen": self._fullscreen,
            "locked": self.lock.locked,
            "microphone": self.hearing.microphone,
            "hotkey_grabbed": self.hotkey.grabbed,
            "script_mistakes": self.script.mistakes,
            "agents": [client.agent.name for client in self.sessions.agents],
        }

    def tell_state(self) -> None:
        self.assistant.tell(Message("state", self.state()))

    def _enter(self, request: instance.Request | None, text: str | None) -> None:
        if request:
            self.summon(request, text=text)
        elif settings.WANDER.get():
            self.behaviour.do(self.behaviour.arrive())

    def _introduce(self) -> Routine:
        yield GREET_AFTER
        while not self.behaviour.free or self.lock.locked or self._fullscreen:
            yield GREET_AFTER
        if news := introductions.news(self.hotkey.grabbed):
            self.summon("introduce", **news)

    def _ring(self) -> None:
        if self.behaviour.free and self._visible and settings.WANDER.get():
            self.behaviour.do(self.behaviour.approach())
            Track(self.loop.clock).after(APPROACH_SECONDS, lambda: self.summon("remind"))
        else:
            self.summon("remind")

    def _show(self) -> None:
        while True:
            if self._visible:
                self.view.show(self.body.look, self.body.position)
            else:
                self.view.window.hide()
            self.overlays.follow()
            self.hearing.follow()
            self.screen.display.flush()
            if not self.events.drain():  # flushing also reads, and select wouldn't tell
                return

    def _style(self) -> tuple[Skin, int]:
        size = round(settings.SIZE.get() * self._scale)
        return chosen_skin(self.appearance.dark, self.appearance.accent), size

    def _ground(self) -> Ground:
        return Ground(monitors.monitors(self.screen), self.view.size, self.view.window.reach)

    def _socket_path(self) -> Path:
        usual = places.companion_socket()
        try:
            Connection(usual).socket.close()
        except Failure:
            return usual
        return places.spare_companion_socket()

    def _may_leave(self, client: Client, message: Message) -> None:
        if client is not self.assistant.client:
            raise Failure(_("There is no message of type “{type}”.").format(type=message.type))
        self.assistant.wants_to_leave(message.payload.get("summonses"))

    def _assistant_gone(self) -> None:
        self.mouth.lose_voice()
        self.hotkey.thaw()
        self.attend("off")

    def _reap(self) -> None:
        with suppress(ChildProcessError):
            while process := os.waitpid(-1, os.WNOHANG)[0]:
                self.assistant.ended(process)
                self._bridge.ended(process)
