"""What Pomi says without being asked: its first hello, and its offer of a model."""

from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from functools import partial
from threading import Thread

from pomelo_assistant import settings
from pomelo_assistant.desktop.shortcuts.spelling import shown
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import N_, _
from pomelo_assistant.ui.card import Card, Offer
from pomelo_assistant.ui.dialogue import Dialogue
from pomelo_assistant.ui.worker import on_main_thread

THINGS_TO_TRY = (
    N_("Open the terminal"),
    N_("Remind me in 5 minutes to drink water"),
    N_("What can you do?"),
)

Download = Callable[[list[str]], None]


def greet(dialogue: Dialogue, hotkey_works: bool) -> Card:
    how_to_call = _("Click me whenever you need me.")
    if hotkey_works:
        how_to_call = _("Click me, or press {keys}, whenever you need me.")
        how_to_call = how_to_call.format(keys=shown(settings.HOTKEY.get()))
    hello = _("Hi, I'm Pomi! {how_to_call} Try one of these:").format(how_to_call=how_to_call)
    with suppress(OSError):
        settings.GREETED.set(True)
    things = [(_(text), partial(dialogue.ask, _(text))) for text in THINGS_TO_TRY]
    return dialogue.announce(hello, things)


def offer_parts(card: Card, names: list[str], download: Download) -> None:
    try:
        card.offer([_download_button(_("Download ({size})"), names, download)])
    except Failure as obstacle:
        card.add_note(str(obstacle), [])


def offer_model(card: Card, download: Download) -> None:
    """On a thread of its own, as files that are already here may have to be hashed."""

    def prepare() -> None:
        try:
            offer = _model_offer(download)
        except Failure as obstacle:
            offer = (str(obstacle), [])
        if offer:
            on_main_thread(card.add_note, *offer)

    Thread(target=copy_context().run, args=[prepare], daemon=True).start()


def _model_offer(download: Download) -> tuple[str, list[Offer]] | None:
    from pomelo_assistant.downloads import install, pins
    from pomelo_assistant.downloads.progress import Progress
    from pomelo_assistant.model.choice import is_available, offered_parts

    if is_available():
        return None
    for part in pins.named(offered_parts()):
        install.adopt(part, Progress(part.size))
    if is_available():
        return _("I found the model that was downloaded before, and I'll use it from now on."), []
    pitch = _("With a language model I understand much more, all on this computer.")
    return pitch, [_download_button(_("Download the model ({size})"), offered_parts(), download)]


def _download_button(label: str, names: list[str], download: Download) -> Offer:
    """It states the size, so a click is the user's consent to it."""
    from pomelo_assistant.downloads import install, pins, store, wording

    parts = pins.named(names)
    install.check(parts)
    size = wording.size_text(sum(map(store.remaining, parts)))
    return label.format(size=size), partial(download, names)
