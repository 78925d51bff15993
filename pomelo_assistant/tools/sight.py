"""Showing the model one picture, with the user's consent."""

import time
from collections.abc import Callable
from functools import partial
from typing import Literal

from pomelo_assistant.i18n import N_, _
from pomelo_assistant.tools.declaration import tool
from pomelo_assistant.tools.outcome import Context, Proposal, Question, Result

REPAINT_SECONDS = 0.4  # for the windows that Pomi's were covering


@tool(
    N_("Look at the screen or through the camera"),
    examples={
        "what does this error dialog mean": {"source": "screen"},
        "can you see which plant I'm showing you": {"source": "camera"},
        "畫面上跳出來的訊息在說什麼": {"source": "screen"},
        "你看得出我拿著哪一本書嗎": {"source": "camera"},
    },
    cues="see screenshot camera webcam holding wearing error dialog 畫面 看看 截圖 鏡頭 攝影機 "
    "攝像頭 手上 拿著 錯誤",
    effect="none",  # it always asks first
    ends_turn=True,  # the answer comes from the picture
)
def look(context: Context, source: Literal["screen", "camera"]) -> Result | Proposal:
    from pomelo_assistant.desktop import camera, screenshot
    from pomelo_assistant.tools import pet_actions

    if missing := context.needed_for_sight():
        reply = _("To see, I need a download first. After that, it all happens on this computer.")
        return Result(reply, ok=False, missing=tuple(missing))

    def show_first(picture: bytes, taken: str) -> Proposal:
        def use() -> Result:
            context.picture = picture
            return Result(taken)

        fate = (
            _("What becomes of it"),
            _("Only the model on this computer sees it. It isn't saved."),
        )
        return Proposal(Question(_("May I look at this picture?"), (fate,), picture), use)

    def ask_first(question: str, take: Callable[[], bytes], taken: str) -> Proposal:
        return Proposal(Question(question), lambda: show_first(take(), taken))

    def unobscured(take: Callable[[], bytes]) -> bytes:
        with pet_actions.away(), context.windows_hidden():
            time.sleep(REPAINT_SECONDS)
            return take()

    if source == "camera":
        question = _("May I turn the camera on for one picture?")
        return ask_first(question, camera.find(), _("I took one picture with the camera."))
    taken = _("I took one picture of the screen.")
    if screenshot.needs_portal():  # which flashes the screen, and goes through a file
        question = _("May I take one picture of the screen?")
        by_portal = partial(screenshot.by_portal, context.cancelled)
        return ask_first(question, partial(unobscured, by_portal), taken)
    return show_first(unobscured(screenshot.by_x11), taken)
