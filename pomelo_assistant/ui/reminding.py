"""Telling of the reminders that are due."""

import time
from contextlib import suppress
from threading import Thread

from pomelo_assistant import reminders
from pomelo_assistant.desktop.notifications import notify
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.reminders import Reminder
from pomelo_assistant.ui.dialogue import Dialogue
from pomelo_assistant.ui.stage import Stage

LATE_SECONDS = 120

_stuck: set[str] = set()  # shown, but a full disk kept them in the file


def remind(stage: Stage, dialogue: Dialogue) -> None:
    now = time.time()
    for reminder in reminders.pending():
        if reminder.due <= now and _take(reminder):
            title, text = _("Reminder"), reminder.text or _("Time's up!")
            if now - reminder.due > LATE_SECONDS:
                when = time.strftime("%m/%d %H:%M", time.localtime(reminder.due))
                title = _("Missed reminder, for {time}").format(time=when)
            Thread(target=_notify, args=(title, text)).start()
            _show(stage, dialogue, _("{title}: {text}").format(title=title, text=text))


def _take(reminder: Reminder) -> bool:
    """True only once, whichever of the user's pets asks."""
    if reminder.id in _stuck:
        return False
    try:
        return reminders.remove(reminder.id)
    except OSError:
        _stuck.add(reminder.id)
        return True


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
