"""The computer, the downloads and the server that the language model needs."""

from collections.abc import Iterator
from contextlib import suppress
from threading import Event, Timer

from pomelo_assistant import places, settings
from pomelo_assistant.doctor.finding import Check, Finding
from pomelo_assistant.downloads import install, machine, pins, sources, store, wording
from pomelo_assistant.i18n import _
from pomelo_assistant.model import choice, client, diagnosis, supervisor
from pomelo_assistant.model.waiting import Cancelled, Patience

SERVER_SECONDS = 2


def checks() -> dict[str, Check]:
    return {
        _("Computer"): computer,
        _("Engine"): _engine,
        _("Downloads"): _downloads,
        _("Server"): _server,
    }


def computer() -> str:
    return wording.line(
        machine.board(),
        machine.architecture(),
        f"glibc {machine.glibc()}",
        _("{size} of memory").format(size=wording.size_text(machine.memory())),
        _("{size} of free disk").format(size=wording.size_text(machine.free_space(places.data()))),
    )


def _engine() -> str:
    if settings.SERVER.get():
        return str(choice.server_program())
    (engine,) = pins.named([choice.CPU_BUILD])
    machine.check_glibc(engine.name, engine.glibc)
    return _("{name} needs glibc {needed}, which is here.").format(
        name=engine.name, needed=engine.glibc
    )


def _downloads() -> Iterator[Finding]:
    needed = pins.named(choice.needed_parts())
    for part in pins.parts().values():
        is_installed, present = bool(store.installed(part.name)), part.size - store.remaining(part)
        if is_installed or present or part in needed:
            state = wording.state_text(part.size, present, is_installed)
            text = wording.line(wording.title(part.name), wording.size_text(part.size), state)
            yield Finding(text, "good" if is_installed else "bad" if part in needed else "note")
    for part in needed:
        sources.addresses(part.files[0].url)  # fails if a mirror isn't an address
    install.check([part for part in needed if part.name != choice.CPU_BUILD])  # that is told above
    if needed:
        yield Finding(_("Get what is missing with: pomelo-assistant --download"), "note")
    else:
        yield Finding(_("Nothing more is needed."))


def _server() -> Iterator[Finding]:
    if not choice.is_available():
        yield Finding(_("It can't start until the downloads are here."), "note")
        return
    setup = choice.setup()
    yield Finding(wording.line(str(setup.server), str(setup.model)))
    if not (places.lease_socket().exists() and supervisor.is_running()):
        yield Finding(_("Not running. It starts when a question needs it."), "note")
        if _failed_last_time():
            yield Finding(_("Last time: {cause}").format(cause=diagnosis.failure()), "bad")
    elif _answers():
        yield Finding(_("Running."))
    else:
        yield Finding(_("Still loading. If that lasts, run: pomelo-assistant --quit"), "note")


def _failed_last_time() -> bool:
    log = diagnosis.log_file()
    return log.exists() and f"\n{diagnosis.OURS}".encode() in log.read_bytes()


def _answers() -> bool:
    late = Event()
    timer = Timer(SERVER_SECONDS, late.set)
    timer.daemon = True
    timer.start()
    with suppress(Cancelled):
        return client.is_healthy(Patience(late))
    return False
