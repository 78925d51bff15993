"""Fixed answers to small talk: instant, and truer than a small model's."""

from typing import Literal

from pomelo_assistant import settings
from pomelo_assistant.i18n import N_, _
from pomelo_assistant.tools import FAMILIES
from pomelo_assistant.tools.declaration import tool
from pomelo_assistant.tools.outcome import Context, Result

Topic = Literal[
    "hello",
    "who",
    "model",
    "abilities",
    "thanks",
    "bye",
    "praise",
    "age",
    "how_are_you",
    "good_night",
    "maker",
    "acknowledge",
]

ANSWERS = {
    "hello": N_("Hi! I'm Pomi. What can I do for you?"),
    "who": N_("I'm Pomi, the little robot on your desktop. I live right here in this computer."),
    "thanks": N_("You're welcome! Call me any time."),
    "bye": N_("Bye! I'll be right here if you need me."),
    "praise": N_("Aw, thank you! My antenna is glowing."),
    "age": N_("Robots count versions, not birthdays. I'm still quite new!"),
    "how_are_you": N_("Happy to see you! What shall we do?"),
    "good_night": N_("Good night! Sleep well."),
    "maker": N_("I come from Pomelo Assistant, an open-source project."),
    "acknowledge": N_("Okay! Call me if you need anything."),
}


@tool(N_("Small talk"), effect="none")
def chat(context: Context, topic: Topic) -> Result:
    if topic == "abilities":
        return Result(_abilities())
    return Result(context.about_model() if topic == "model" else _(ANSWERS[topic]))


def _abilities() -> str:
    lines = [f"• {_(line)}" for line in FAMILIES.values() if line]
    voice = _("I can also listen and speak: see Voice in the settings.")
    if settings.LISTEN.get():
        voice = _("You can talk to me too: press Super+Shift+V.")
    return "\n".join([_("Here is some of what I can do:"), *lines, voice])
