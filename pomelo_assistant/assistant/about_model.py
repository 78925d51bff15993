"""The answer to 「你是哪個模型」."""

from pathlib import Path

from pomelo_assistant import settings
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.model import choice
from pomelo_assistant.tools.wording import sentences


def about_model() -> str:
    name = choice.model_name() or Path(settings.MODEL.get()).stem
    if not name:
        return _("I have no language model yet, but everyday commands work without one.")
    try:
        choice.setup()
    except Failure as failure:
        unready = _("I'm set to use {name}, but it isn't ready.").format(name=name)
        return sentences(unready, str(failure))
    message = _(
        "I think with {name}, right on this computer. Everyday commands don't even need it."
    )
    return message.format(name=name)
