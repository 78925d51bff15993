"""The pet: its body and behaviour, joined to the screen, the socket and the assistant."""

import signal
from contextlib import suppress
from functools import partial
from random import Random

from Xlib.error import ConnectionClosedError

from pomelo_assistant import places, reminders, settings
from pomelo_assistant.audio import effects
from pomelo_assistant.avatar.skins import Skin, chosen_skin
from pomelo_assistant.companion.client import free_socket
from pomelo_assistant.companion.server import Server
from pomelo_assistant.desktop import monitors
from pomelo_assistant.desktop.appearance import Appearance
from pomelo_assistant.desktop.geometry import Point
from pomelo_assistant.desktop.lock_state import LockState
from pomelo_assistant.desktop.x11 import Screen
from pomelo_assistant.peers import stop_listener
from pomelo_assistant.pet import actions, instance
from pomelo_assistant.pet.body import FRAME, Body, whereabouts
from pomelo_assistant.pet.body.ground import Ground
from pomelo_assistant.pet.body.mouth import Mouth
from pomelo_assistant.pet.children.assistant_link import AssistantLink
from pomelo_assistant.pet.children.bridge_link import BridgeLink
from pomelo_assistant.pet.children.overlays import Overlays
from pomelo_assistant.pet.children.processes import Children
from pomelo_assistant.pet.clients.questions import Questions
from pomelo_assistant.pet.clients.sessions import Sessions
from pomelo_assistant.pet.clock import Track
from pomelo_assistant.pet.conduct.alarm import Alarm
from pomelo_assistant.pet.conduct.behaviour import Attention, Behaviour
from pomelo_assistant.pet.conduct.introductions import introduce
from pomelo_assistant.pet.conduct.perch import Perch
from pomelo_assistant.pet.drawing.view import View
from pomelo_assistant.pet.drawing.wardrobe import Wardrobe
from pomelo_assistant.pet.loop import Loop
from pomelo_assistant.pet.noticing.hearing import Hearing
from pomelo_assistant.pet.noticing.hotkey import Hotkey
from pomelo_assistant.pet.noticing.news import follow_buses, follow_files
from pomelo_assistant.pet.noticing.screen_events import ScreenEvents
from pomelo_assistant.pet.noticing.surroundings import Surroundings
from pomelo_assistant.pet.probe import Probe
from pomelo_assistant.pet.script.source import Script


class Pet:
    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self.visible = self.fullscreen = False
        self.scale = monitors.scale(screen)
        self.loop = Loop()
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            self.loop.on_signal(number, self.loop.stop)
        clock = self.loop.clock
        self._sound = Track(clock)

        # What it notices
        self.appearance = Appearance(self.survey)
        self.lock = LockState(self.check_visibility)
        self.surroundings = Surroundings(screen, self.loop)
        self.hotkey = Hotkey(screen, clock)
        self.events = ScreenEvents(self)
        self.probe = Probe(self)

        # Its body, and what shows it
        self.view = View(screen, *self._style())
        self.wardrobe = Wardrobe(self)
        ground = self._ground()
        corner = ground.fields[0].feet
        self.body = Body(clock, ground, whereabouts.load() or Point(corner.right, corner.bottom))
        self.mouth = Mouth(self.body, clock)

        # What it does by itself
        perch = Perch(self, clock)
        self.behaviour = Behaviour(self.body, self.surroundings, clock, Random(), perch)
        self.behaviour.modes.on_change.append(self.check_visibility)
        self.behaviour.leisure.being_read = lambda: self.overlays.showing or self.mouth.busy
        self.script = Script(self)
        self.alarm = Alarm(self)

        # Its clients
        self.sessions = Sessions(self)
        self.sessions.on_leave.append(self.behaviour.outlive)
        self.sessions.handlers |= dict.fromkeys(actions.MESSAGE_TYPES, partial(actions.hear, self))
        self.server = Server(free_socket(), self.loop.selector, self.sessions)
        self.questions = Questions(self)

        # Its children
        self.children = Children(self.loop)
        self.assistant = AssistantLink(self, self.server.path)
        self.overlays = Overlays(self)
        self.hearing = Hearing(self)
        is_first_pet = self.server.path == places.companion_socket()
        self._bridge = BridgeLink(self.children, clock, is_first_pet)
        screen.display.sync()  # so that the next command finds us

    def run(self, request: instance.Request | None, text: str | None) -> None:
        try:
            with suppress(OSError):
                reminders.hold_clock()
            follow_files(self)
            follow_buses(self)
            self.survey()
            self.script.start()
            if request:
                self.summon(request, text=text)
            elif settings.WANDER.get():
                self.behaviour.do(self.behaviour.arrive())
            self.alarm.reload()
            Track(self.loop.clock).play(introduce(self))
            self.loop.run(self._show)
            instance.withdraw(self.screen)
        except ConnectionClosedError:  # the user logged out
            raise SystemExit from None
        finally:
            self.children.stop()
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
        self.assistant.summon(request, **details)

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
        self.scale = monitors.scale(self.screen)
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
        self.fullscreen = self.surroundings.fullscreen_on(self.body.field.monitor.whole)
        away = self.behaviour.modes.mode == "away"
        in_the_way = (self.fullscreen or away) and self.behaviour.free
        self.visible = settings.PET.get() and not self.lock.locked and not in_the_way
        self.behaviour.pause(not self.visible)
        self.behaviour.perch.review()
        self.probe.review()
        self.hearing.review()

    def tell_state(self) -> None:
        self.assistant.tell_state()

    def _show(self) -> None:
        while True:
            if self.visible:
                self.view.show(self.body.look, self.body.position)
            else:
                self.view.window.hide()
            self.overlays.follow()
            self.hearing.follow()
            if not self.events.drain():  # sending also reads, and select wouldn't tell
                return

    def _style(self) -> tuple[Skin, int]:
        size = round(settings.SIZE.get() * self.scale)
        return chosen_skin(self.appearance.dark, self.appearance.accent), size

    def _ground(self) -> Ground:
        return Ground(monitors.monitors(self.screen), self.view.size, self.view.window.reach)
