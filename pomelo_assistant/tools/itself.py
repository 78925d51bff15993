"""What the user can tell Pomi to do with itself."""

from typing import Literal, NamedTuple

from pomelo_assistant import settings
from pomelo_assistant.i18n import N_, _
from pomelo_assistant.own_command import OWN_COMMAND
from pomelo_assistant.tools.declaration import tool
from pomelo_assistant.tools.outcome import Result

Action = Literal[
    "dance", "wave", "stretch", "sit", "sleep", "quiet", "wake", "stay", "walk", "settings"
]

PROGRAM = "pomelo-assistant"
MINUTE = 60_000  # milliseconds


class Trick(NamedTuple):
    reply: str
    animation: str
    seconds: int
    mode: str = ""  # follows the animation; "active" ends an earlier one
    minutes: int = 0


TRICKS = {
    "dance": Trick(N_("Watch this!"), "dance", 5),
    "wave": Trick(N_("Hello there!"), "wave", 2),
    "stretch": Trick(N_("Ahh, that's better. Your turn!"), "stretch", 2),
    "sit": Trick(N_("I'll sit for a moment."), "sit", 40),
    "sleep": Trick(N_("I'll nap for half an hour, or until “wake up”."), "sleep", 40, "sleep", 30),
    "quiet": Trick(N_("I'll keep still for an hour, or until “wake up”."), "sit", 2, "quiet", 60),
    "wake": Trick(N_("I'm up!"), "stretch", 2, "active"),
}


def _wander(wanders: bool) -> Result:
    settings.WANDER.set(wanders)
    if wanders:
        return Result(_("I'll stroll about from now on."))
    return Result(_("I'll stay put until you say “walk around”."))


def _open_own_settings() -> Result:
    from pomelo_assistant.desktop import commands
    from pomelo_assistant.tools import pet_actions

    with pet_actions.acting():  # with no pet, the command would become one
        commands.run(*OWN_COMMAND, "--settings", package=PROGRAM, name=PROGRAM, seconds=20)
    return Result(_("Opening my settings."))


@tool(N_("Tell Pomi itself what to do"), reversal=_wander)
def pet_control(action: Action) -> Result:
    from pomelo_assistant.tools import pet_actions

    if action == "settings":
        return _open_own_settings()
    if action not in TRICKS:
        before, wanted = settings.WANDER.get(), action == "walk"
        return Result(_wander(wanted).reply, undo=None if before == wanted else {"wanders": before})
    trick = TRICKS[action]
    with pet_actions.acting() as act:
        act("play_animation", animation=trick.animation, duration_ms=1000 * trick.seconds)
        if trick.minutes:
            act("set_mode", mode=trick.mode, duration_ms=trick.minutes * MINUTE)
        elif trick.mode:
            act("set_mode")
    return Result(_(trick.reply))
