"""The commands. Each imports only what it needs, which keeps them all quick to start."""

import os
from argparse import Namespace
from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from pomelo_assistant.i18n import N_

Run = Callable[[Namespace], bool | None]  # False if it failed and has said why


class Command(NamedTuple):
    flag: str
    run: Run
    help: str  # empty for one that only our own processes use
    words: str  # what follows it: "NAME" is one word, "NAME…" more, and brackets allow none
    text_unless: str = ""  # if given, any next word but this option is text, dash or no dash

    def takes(self, count: int) -> bool:
        if count == 0:
            return not self.words or self.words.startswith("[")
        return "…" in self.words or (count == 1 and bool(self.words))


COMMANDS: list[Command] = []


def command(
    flag: str, help: str = "", words: str = "", text_unless: str = ""
) -> Callable[[Run], Run]:
    def declare(run: Run) -> Run:
        COMMANDS.append(Command(flag, run, help, words, text_unless))
        return run

    return declare


def pet(options: Namespace) -> bool | None:
    if options.words and not os.environ.get("DISPLAY"):
        return ask(options)
    from pomelo_assistant.pet.launch import start_or_summon

    start_or_summon("ask", " ".join(options.words) if options.words else None)
    return None


@command("--ask", N_("Answer in the terminal; - reads a sentence a line"), "TEXT…")
def ask(options: Namespace) -> bool:
    from pomelo_assistant.assistant import terminal

    return terminal.ask(" ".join(options.words), options.json)


@command("--quick-test", N_("Show what each line of input would do, and do nothing"))
def quick_test(options: Namespace) -> bool:
    from pomelo_assistant.assistant import terminal

    return terminal.quick_test(options.json)


@command("--window", N_("Open the chat window"))
def window(_options: Namespace) -> None:
    from pomelo_assistant.pet.launch import start_or_summon

    start_or_summon("chat")


@command("--listen", N_("Have Pomi listen to you"))
def listen(_options: Namespace) -> None:
    from pomelo_assistant.pet.launch import start_or_summon

    start_or_summon("listen")


@command("--transcribe", N_("Print the words in a recording"), "FILE.wav")
def transcribe(options: Namespace) -> None:
    from pomelo_assistant.assistant.transcribing import print_words

    print_words(options.words[0])


@command("--settings", N_("Open the settings"))
def settings(_options: Namespace) -> None:
    from pomelo_assistant.pet.launch import start_or_summon

    start_or_summon("settings")


@command("--autostart", N_("Start at login, if the settings ask for that"))
def autostart(_options: Namespace) -> None:
    from pomelo_assistant.pet.launch import start_at_login

    start_at_login()


@command("--quit", N_("Stop the pet and the model"))
def quit_all(_options: Namespace) -> None:
    from pomelo_assistant.companion.client import stop_pets
    from pomelo_assistant.model import supervisor

    stop_pets()  # first, or an open bubble could start the model again
    supervisor.stop()


@command("--render", N_("Draw Pomi on a transparent background"), "FILE.png")
def render(options: Namespace) -> None:
    from pomelo_assistant.avatar.portrait import save_portrait

    pose = options.pose or "idle"
    save_portrait(options.words[0], pose, options.style, options.size, options.avatar)


@command("--say", N_("Say it aloud, whether or not speech is on"), "TEXT…", text_unless="--output")
def say(options: Namespace) -> None:
    from pomelo_assistant.audio.speaking import terminal

    terminal.say(" ".join(options.words), options.output)


@command("--download", N_("Download parts; by default, what the model needs"), "[NAME…]")
def download(options: Namespace) -> bool:
    from pomelo_assistant.downloads import terminal
    from pomelo_assistant.model.choice import offered_parts

    return terminal.download(options.words or offered_parts(), options.yes)


@command("--import", N_("Install parts that were downloaded by hand"), "FILE…")
def import_files(options: Namespace) -> bool:
    from pomelo_assistant.downloads import terminal

    return terminal.import_files(options.words)


@command("--parts", N_("List the parts that can be downloaded"))
def parts(_options: Namespace) -> bool:
    from pomelo_assistant.downloads import terminal

    return terminal.list_parts()


@command("--verify", N_("Check downloaded parts against their checksums"), "[NAME…]")
def verify(options: Namespace) -> bool:
    from pomelo_assistant.downloads import terminal

    return terminal.verify(options.words)


@command("--remove", N_("Remove downloaded parts"), "NAME…")
def remove(options: Namespace) -> bool:
    from pomelo_assistant.downloads import terminal

    return terminal.remove(options.words)


@command("--doctor", N_("Show what works here, and how to fix what doesn't"))
def doctor(_options: Namespace) -> None:
    from pomelo_assistant.doctor import report

    report()


@command("--measure", N_("Time drawing, a command and the model on this computer"))
def measure(_options: Namespace) -> None:
    from pomelo_assistant.doctor.speed import report

    report()


@command("--serve", N_("Run the model's server until it is idle"))
def serve(_options: Namespace) -> None:
    from pomelo_assistant.model import supervisor

    supervisor.serve()


@command("--serve-sight")
def serve_sight(_options: Namespace) -> None:
    from pomelo_assistant.model import supervisor

    supervisor.serve(sight=True)


@command("--confirm", N_("Ask the question on standard input in a window"))
def confirm(_options: Namespace) -> bool:
    from pomelo_assistant.ui.confirm import ask_from_standard_input

    return ask_from_standard_input()


@command("--mcp", N_("Serve MCP on standard input and output"))
def mcp(_options: Namespace) -> None:
    from pomelo_assistant.bridge.mcp import stdio

    stdio.serve()


@command("--check-script", N_("Check a behaviour script, and show where each mistake is"), "FILE")
def check_script(options: Namespace) -> bool:
    from pomelo_assistant.scripts import service

    return service.check_file(options.words[0])


def pets_child(flag: str, module: str, words: str = "") -> None:
    """A process that only the pet starts. It is the module's `run`."""
    name = f"{__package__}.{module}"
    command(flag, words=words)(lambda options: import_module(name).run(*options.words))


pets_child("--assistant", "ui.application", "SOCKET")
pets_child("--bubble", "ui.overlays.remark")
pets_child("--panel", "ui.overlays.panel")
pets_child("--bridge", "bridge.process")
pets_child("--script", "scripts.service")
