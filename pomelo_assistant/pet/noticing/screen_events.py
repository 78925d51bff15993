"""Sends each X event to the part of the pet that it concerns."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from Xlib import X
from Xlib.ext import screensaver, xfixes

from pomelo_assistant import settings
from pomelo_assistant.pet import instance
from pomelo_assistant.pet.clock import Track
from pomelo_assistant.pet.drawing.window import compositor_selection
from pomelo_assistant.pet.noticing.handling import Handling
from pomelo_assistant.pet.noticing.watchers import CHANGES

if TYPE_CHECKING:
    from pomelo_assistant.pet.pet import Pet

SETTLE_SECONDS = 0.1  # changes come in bursts
LAYOUT = (
    "_NET_WORKAREA",
    "_GTK_WORKAREAS_D0",
    "_NET_SUPPORTING_WM_CHECK",
    "RESOURCE_MANAGER",
    "_POMELO_SETTINGS",
)
STACKING = ("_NET_CLIENT_LIST_STACKING", "_NET_CURRENT_DESKTOP", "_NET_WM_STATE")


class ScreenEvents:
    def __init__(self, pet: "Pet") -> None:
        self.handling = Handling(pet)
        self._pet = pet
        self._screen = screen = pet.screen
        self._survey_soon = self._once_settled(pet.survey)
        self._check_soon = self._once_settled(pet.check_visibility)
        self._properties = {
            **dict.fromkeys(map(screen.atom, LAYOUT), self._survey_soon),
            **dict.fromkeys(map(screen.atom, STACKING), self._check_soon),
            screen.atom("_NET_ACTIVE_WINDOW"): self._focus_moved,
            screen.atom("_NET_CLIENT_LIST"): self._windows_changed,
        }
        self._handlers: dict[int, Callable[[Any], None]] = {
            X.ButtonPress: self.handling.press,
            X.MotionNotify: self.handling.move,
            X.LeaveNotify: self.handling.hover,
            X.ButtonRelease: self.handling.release,
            X.KeyPress: self._hotkey,
            X.ClientMessage: self._request,
            X.PropertyNotify: self._property,
            X.ConfigureNotify: self._configured,
            X.MappingNotify: self._keyboard_changed,
        }
        self._subscribe()
        pet.loop.watch(screen.display, screen.display.pending_events)  # which reads them in

    def drain(self) -> bool:
        """Sends what waits to be sent, and handles the events that are read. True if any were."""
        display, handled = self._screen.display, False
        queues = display.display  # python-xlib's own ways to look cost a system call each
        if queues.request_queue or queues.data_send:
            display.flush()
        while queues.event_queue:
            event, handled = display.next_event(), True
            if handler := self._handlers.get(event.type):
                handler(event)
            self._pet.surroundings.watchers.pass_on(event)
        return handled

    def _subscribe(self) -> None:
        display, root = self._screen.display, self._screen.root
        root.change_attributes(event_mask=CHANGES)
        if fixes := display.query_extension("XFIXES"):
            display.xfixes_query_version()
            display.xfixes_select_selection_input(
                root,
                self._screen.atom(compositor_selection(self._screen)),
                xfixes.XFixesSetSelectionOwnerNotifyMask
                | xfixes.XFixesSelectionWindowDestroyNotifyMask
                | xfixes.XFixesSelectionClientCloseNotifyMask,
            )
            self._handlers[fixes.first_event] = lambda _event: self._survey_soon()
        if saver := display.query_extension("MIT-SCREEN-SAVER"):
            root.screensaver_select_input(screensaver.NotifyMask)
            self._handlers[saver.first_event] = self._blanked

    def _once_settled(self, then: Callable[[], None]) -> Callable[[], None]:
        track = Track(self._pet.loop.clock)
        return lambda: None if track.playing else track.after(SETTLE_SECONDS, then)

    def _hotkey(self, event: Any) -> None:
        pet = self._pet
        request = pet.hotkey.pressed(event)
        if pet.surroundings.pomi_has_the_keys():
            pet.hotkey.thaw()
        pet.summon(request)

    def _request(self, event: Any) -> None:
        for request, text in instance.receive(self._screen, event):
            self._pet.summon(request, text=text)

    def _property(self, event: Any) -> None:
        if changed := self._properties.get(event.atom):
            changed()

    def _focus_moved(self) -> None:
        pet = self._pet
        if pet.surroundings.pomi_has_the_keys():
            pet.hotkey.thaw()
        pet.view.window.lift()
        self._check_soon()

    def _windows_changed(self) -> None:
        """A panel on one of several monitors may leave `_NET_WORKAREA` as it was."""
        if len(self._pet.body.ground.fields) > 1:
            self._survey_soon()

    def _configured(self, event: Any) -> None:
        (self._survey_soon if event.window == self._screen.root else self._check_soon)()

    def _keyboard_changed(self, event: Any) -> None:
        self._screen.display.refresh_keyboard_mapping(event)
        self._pet.hotkey.bind(settings.HOTKEY.get())

    def _blanked(self, event: Any) -> None:
        self._pet.lock.report("x11", event.state != screensaver.StateOff)
