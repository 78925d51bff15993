"""The download manager in a terminal. Each command raises Failure, or says whether it was done."""

import shutil
import sys
import threading
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import accumulate
from pathlib import Path

from pomelo_assistant import prompting
from pomelo_assistant.downloads import checksums, install, machine, pins, store, wording
from pomelo_assistant.downloads.pins import File, Part
from pomelo_assistant.downloads.progress import Progress
from pomelo_assistant.downloads.wording import line, size_text
from pomelo_assistant.failure import Failure, warn
from pomelo_assistant.i18n import _
from pomelo_assistant.os_errors import cause_of


def download(names: Sequence[str], agreed: bool) -> bool:
    parts = pins.named(names)
    if not parts:
        print(_("Nothing needs downloading."))
        return True
    for part in parts:
        with _watched(part) as progress:
            install.adopt(part, progress)
    install.check(parts)
    _print_table(parts)
    wanted = [part for part in parts if not store.installed(part.name)]
    try:
        _fetch(wanted, agreed)
    except Failure:
        print(_("With no network here, fetch these on another computer and use --import:"))
        print(*(file.url for part in wanted for file in store.lacking(part)), sep="\n", flush=True)
        raise
    return True


def _fetch(wanted: Sequence[Part], agreed: bool) -> None:
    if size := sum(map(store.remaining, wanted)):
        if agreed:
            print(_("Downloading {size}.").format(size=size_text(size)), flush=True)
        elif not prompting.agrees(_("Download {size}?").format(size=size_text(size))):
            raise Failure(_("Nothing was downloaded. Answer y, or add --yes, to agree."))
    for part in wanted:
        with _watched(part) as progress:
            install.download(part, progress)
        _print_outcome(part)


def import_files(paths: Sequence[str | Path]) -> bool:
    """One bad file doesn't stop the others."""
    touched: dict[Part, None] = {}
    taken = 0
    for path in map(Path, paths):
        try:
            for part, file in _identify(path):
                with _watched(part) as progress:
                    install.copy_in(path, part, file, progress)
                touched[part] = None
            taken += 1
        except Failure as failure:
            warn(prompting.printable(str(failure)))
    for part in touched:
        _print_outcome(part)
    return taken == len(paths)


def list_parts() -> bool:
    _print_table(list(pins.parts().values()))
    return True


def verify(names: Sequence[str]) -> bool:
    """With no names, every part that is here."""
    parts = pins.named(names or [n for n, p in pins.parts().items() if store.folder(p).exists()])
    if not parts:
        print(_("Nothing has been downloaded yet."))
    return all([_verify(part) for part in parts])  # noqa: C419 (each is reported)


def remove(names: Sequence[str]) -> bool:
    for part in pins.named(names):
        message = _("{name} was removed.") if install.remove(part) else _("{name} isn't installed.")
        print(message.format(name=part.name))
    return True


def _verify(part: Part) -> bool:
    if not store.folder(part).exists():
        warn(_("{name} isn't installed.").format(name=part.name))
        return False
    if damaged := checksums.damaged(part):
        message = _("{name} is damaged ({files}). Run --remove {name}, then --download {name}.")
        warn(message.format(name=part.name, files=", ".join(damaged[:5])))
    else:
        print(_("{name} is intact.").format(name=part.name), flush=True)
    return not damaged


def _identify(path: Path) -> list[tuple[Part, File]]:
    """By content, as a browser may have renamed the file."""
    pinned = [(part, file) for part in pins.read(pins.TABLE) for file in part.files]
    try:
        size = path.stat().st_size
        worth_reading = path.is_file() and any(file.size == size for _part, file in pinned)
        sha256 = checksums.sha256(path) if worth_reading else ""
    except OSError as error:
        message = _("{path} can't be used: {cause}.")
        raise Failure(message.format(path=path, cause=cause_of(error))) from error
    same = [(part, file) for part, file in pinned if file.sha256 == sha256]
    if usable := [(part, file) for part, file in same if part in pins.parts().values()]:
        return usable
    if same:
        message = _("{path} is for another processor; this computer's is {architecture}.")
    elif path.is_dir():
        message = _("{path} is a folder. Give the files in it: --import {path}/*")
    elif any(file.name == path.name for _part, file in pinned):
        message = _("{path} is incomplete, damaged or another version: its checksum is different.")
    else:
        message = _("{path} isn't one of the files that Pomi downloads.")
    raise Failure(message.format(path=path, architecture=machine.architecture()))


def _print_outcome(part: Part) -> None:
    for file in store.lacking(part):
        print(_("{name} still needs {url}").format(name=part.name, url=file.url))
    if store.installed(part.name):
        print(_("{name} is installed.").format(name=part.name), flush=True)


def _print_table(parts: Sequence[Part]) -> None:
    width = max(len(part.name) for part in parts)
    for part in parts:
        present = part.size - store.remaining(part)
        state = wording.state_text(part.size, present, bool(store.installed(part.name)))
        facts = line(wording.title(part.name), state, wording.licence_text(part.licence))
        print(f"{part.name:{width}}  {size_text(part.size):>7}  {facts}", flush=True)


@contextmanager
def _watched(part: Part) -> Iterator[Progress]:
    """Shows progress on standard error: one line redrawn on a terminal, or a log elsewhere."""
    progress, over = Progress(part.size), threading.Event()
    live = sys.stderr.isatty()

    def watch() -> None:
        show = _redraw if live else partial(print, file=sys.stderr)
        progress.speed()
        while not over.wait(0.2 if live else 2):
            percent = f"{100 * progress.done // progress.total:3}%"
            show(f"{part.name} {percent}  {wording.progress_text(progress)}")

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield progress
    finally:
        over.set()
        watcher.join()
        if live:
            _redraw("")


def _redraw(text: str) -> None:
    """Cut to the terminal's width, as a line that wraps can't be drawn over."""
    widths = accumulate(2 if unicodedata.east_asian_width(c) in "WFA" else 1 for c in text)
    columns = shutil.get_terminal_size().columns
    fitting = sum(width < columns for width in widths)
    print(f"\r{text[:fitting]}\x1b[K", end="", file=sys.stderr, flush=True)
