"""What Pomi says without being asked: its first hello, and reminders."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from threading import Thread

from pomelo_assistant import reminders, settings
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import N_, _
from pomelo_assistant.ui.card import Offer
from pomelo_assistant.ui.dialogue import Dialogue

THINGS_TO_TRY = (
    N_("Open the terminal"),
    N_("Remind me in 5 minutes to drink water"),
    N_("What can you do?"),
)
LATE_SECONDS = 120


def greet(dialogue: Dialogue, model_offers: list[Offer], how_to_call: str) -> None:
    hello = _("Hi, I'm Pomi! {how_to_call} Try one of these:").format(how_to_call=how_to_call)
    dialogue.announce(hello, [(_(text), partial(dialogue.ask, _(text))) for text in THINGS_TO_TRY])
    if model_offers:
        more = _("With a language model I understand much more, all on this computer.")
        dialogue.announce(more, model_offers, alongside=True)
    with suppress(OSError):
        settings.GREETED.set(True)


def model_offers(download: Callable[[list[str]], None]) -> list[Offer]:
    """The button states the size, so a click is the user's consent to it."""
    from pomelo_assistant.downloads.pins import total_size
    from pomelo_assistant.downloads.wording import size_text
    from pomelo_assistant.model.choice import is_available, offered_parts

    parts = [] if is_available() else offered_parts()
    if not parts:
        return []
    label = _("Download the model ({size})").format(size=size_text(total_size(parts)))
    return [(label, partial(download, parts))]


def take_due_reminders(now: float) -> list[str]:
    """Each is notified, and worded for the bubble, by just one process."""
    worded = []
    for reminder in reminders.pending():
        if reminder.due <= now and reminders.remove(reminder.id):
            text = reminder.text or _("Time's up!")
            late = now - reminder.due > LATE_SECONDS
            title = (
                _("Missed reminder, for {time}").format(time=_when(reminder.due))
                if late
                else _("Reminder")
            )
            Thread(target=_notify, args=(title, text)).start()
            worded.append(_("{title}: {text}").format(title=title, text=text))
    return worded


def _when(due: float) -> str:
    return time.strftime("%m/%d %H:%M", time.localtime(due))


def _notify(title: str, text: str) -> None:
    from pomelo_assistant.desktop.notifications import notify

    with suppress(Failure):  # with no notification service, the bubble still says it
        notify(title, text)
