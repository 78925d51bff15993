"""Play, pause, stop and skip, in whichever player is in use."""

from typing import Literal

from pomelo_assistant.desktop import players
from pomelo_assistant.desktop.players import Player
from pomelo_assistant.desktop.waiting import comes_true
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import N_, _
from pomelo_assistant.tools.outcome import Result
from pomelo_assistant.tools.wording import one_line, sentences

Action = Literal["play", "pause", "stop", "next", "previous"]

GOALS = {"play": "Playing", "pause": "Paused", "stop": "Stopped"}
# What takes an action back, and how to say that it has.
OPPOSITES = {
    "play": ("pause", N_("I undid pressing play.")),
    "pause": ("play", N_("I undid the pause.")),
    "next": ("previous", N_("I undid the skip.")),
    "previous": ("next", N_("I undid the skip.")),
}


def control(action: Action) -> Result:
    before = next(iter(players.running()), None)
    if before is None:
        raise Failure(_("No music or video player is open."))
    if action == "play" and before.status == "Playing":
        return Result(_("It's already playing."))
    if action in ("pause", "stop") and before.status in (GOALS[action], "Stopped"):
        return Result(_("Nothing is playing."))
    after = _send(before, action)
    restarted = action not in GOALS and after.track == before.track
    # What can't be undone is noted too, so that “undo” never reaches past it to an older change.
    undo = {"service": after.service, "seen": [after.status, after.track]}
    return Result(_describe(after), undo=undo | {"done": "restart" if restarted else action})


def revert(service: str, seen: list[str], done: str) -> Result:
    if done not in OPPOSITES:
        raise Failure(_("The player has lost its place in that track, so I can't undo that."))
    action, undone = OPPOSITES[done]
    player = players.look_at(service)
    if [player.status, player.track] != seen:
        raise Failure(_("The player has moved on since then, so I left it alone."))
    after = _send(player, action)
    if action == "previous" and after.track == player.track:  # the first press only rewinds
        after = _send(after, action)
    return Result(sentences(_(undone), _describe(after)))


def _send(before: Player, action: str) -> Player:
    def took() -> bool:
        now = before.now()
        if action in GOALS:
            return now.status == GOALS[action]
        return now.track != before.track or (
            action == "previous" and now.position < before.position
        )

    before.send(action.capitalize())
    if not comes_true(took):
        raise Failure(_("I asked the player, but nothing changed."))
    if action not in GOALS:  # a player reports no title while it loads the track
        comes_true(lambda: before.now().title, 0.5)
    return before.now()


def _describe(player: Player) -> str:
    title = one_line(player.title)
    if player.status == "Playing":
        return _("Playing “{title}”.").format(title=title) if title else _("Playing.")
    if player.status == "Paused":
        return _("Paused at “{title}”.").format(title=title) if title else _("Paused.")
    return _("Playback stopped.")
