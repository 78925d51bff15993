"""Telling of the reminders that are due."""

import time
from contextlib import suppress
from socket import socket
from threading import Thread

from pomelo_assistant import reminders
from pomelo_assistant.desktop.notifications import notify
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.ui.dialogue import Dialogue
from pomelo_assistant.ui.stage import Stage
from pomelo_assistant.ui.widgets import Timer

LATE_SECONDS = 120
SEEN_SECONDS = (
    1  # on the screen before it leaves the file; after a crash in between, it comes again
)

_shown: dict[str, socket] = {}  # by id, the reservations of those that are still in the file


def remind(stage: Stage, dialogue: Dialogue) -> None:
    now = time.time()
    for reminder in reminders.pending():
        if reminder.due <= now and (reservation := reminders.reserve(reminder)):
            _shown[reminder.id] = reservation
            title, text = _("Reminder"), reminder.text or _("Time's up!")
            if now - reminder.due > LATE_SECONDS:
                when = time.strftime("%m/%d %H:%M", time.localtime(reminder.due))
                title = _("Missed reminder, for {time}").format(time=when)
            Thread(target=_notify, args=(title, text)).start()
            _show(stage, dialogue, _("{title}: {text}").format(title=title, text=text))
    _removal.start(SEEN_SECONDS)


def _remove_shown() -> None:
    with suppress(OSError, Failure):  # on a full disk, the alarm's next ring tries again
        for id in list(_shown):
            reminders.remove(id)
            _shown.pop(id).close()


_removal = Timer(_remove_shown)


def _show(stage: Stage, dialogue: Dialogue, text: str) -> None:
    def acknowledged() -> None:
        dialogue.view.retire(card)
        stage.dismiss_if_empty()

    stage.open(focus=False)
    card = dialogue.announce(text, [(_("Got it"), acknowledged)])
    dialogue.speech.announce(card, text)
    card.pinned = True
    card.widget.get_style_context().add_class("pomi-reminder")


def _notify(title: str, text: str) -> None:
    with suppress(Failure):  # with no notification service, the bubble still says it
        notify(title, text)
