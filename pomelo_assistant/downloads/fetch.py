"""Completing a draft from the network: resuming, retrying, and moving on to the next source."""

import queue
import threading
from collections.abc import Generator
from contextlib import closing, suppress
from typing import TypeVar

from pomelo_assistant.downloads import sources, web
from pomelo_assistant.downloads.draft import Draft
from pomelo_assistant.downloads.progress import Progress
from pomelo_assistant.downloads.web import Interrupted, Refused
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _

T = TypeVar("T")

PAUSES = (1, 2, 4, 8, 15, 30)  # seconds between rounds that get no further


def fetch(draft: Draft) -> None:
    """Returns only when the draft has the pinned size and hash."""
    addresses = sources.addresses(draft.file.url)
    causes: dict[str, str] = {}
    forgiven: set[str] = set()
    pauses = iter(PAUSES)
    while True:
        asked_wait = 0
        for address in list(addresses):
            length = draft.length
            try:
                return _complete(draft, address, forgiven)
            except Refused as refusal:
                causes[sources.host(address)] = str(refusal)
                addresses.remove(address)
            except Interrupted as interruption:
                causes[sources.host(address)] = str(interruption)
                asked_wait = max(asked_wait, interruption.wait)
                if draft.length != length:  # this source works, so stay with it
                    pauses = iter(PAUSES)
                    break
        why = _("; ").join(
            _("{host}: {cause}").format(host=host, cause=cause) for host, cause in causes.items()
        )
        pause = next(pauses, None)
        if pause is None or not addresses:
            message = _("{file} couldn't be downloaded. {why}.")
            raise Failure(message.format(file=draft.file.name, why=why))
        wait = max(pause, asked_wait)
        note = _("Trying again in {seconds} s. {why}.").format(seconds=wait, why=why)
        draft.progress.pause(wait, note)


def _complete(draft: Draft, address: str, forgiven: set[str]) -> None:
    while True:
        resumed = draft.length > 0
        if draft.length < draft.file.size:
            _receive(draft, address)
        if draft.is_right():
            return
        draft.keep(0)
        # The fault may lie in the earlier bytes, as after a power cut, so start afresh, once.
        if not resumed or address in forgiven:
            raise Refused(_("what it sent doesn't match the SHA256 checksum"))
        forgiven.add(address)


def _receive(draft: Draft, address: str) -> None:
    offset, size, progress = draft.length, draft.file.size, draft.progress
    progress.note = _("Connecting…")
    with closing(_read_ahead(web.blocks(address, offset, size), progress)) as blocks:
        for position, block in blocks:
            if position + len(block) > size:
                draft.keep(offset)
                raise Refused(_("it sent a file of the wrong size"))
            draft.append(block[draft.length - position :])
            draft.report(position + len(block))
            progress.received += len(block)
            progress.note = ""
    if draft.length < size:
        raise Interrupted(_("the connection failed"))


def _read_ahead(items: Generator[T, None, None], progress: Progress) -> Generator[T, None, None]:
    """Receives on a thread, so hashing overlaps it and a cancel needn't wait for a silent host."""
    ready: queue.Queue[T | Exception | None] = queue.Queue(64)
    abandoned = threading.Event()

    def receive() -> None:
        try:
            with closing(items):
                for item in items:
                    ready.put(item)
                    if abandoned.is_set():
                        break
            ready.put(None)
        except Exception as error:
            ready.put(error)

    threading.Thread(target=receive, daemon=True).start()
    try:
        while True:
            progress.stop_if_cancelled()
            with suppress(queue.Empty):
                item = ready.get(timeout=0.05)
                if item is None:
                    return
                if isinstance(item, Exception):
                    raise item
                yield item
    finally:
        abandoned.set()
        while not ready.empty():
            ready.get()
