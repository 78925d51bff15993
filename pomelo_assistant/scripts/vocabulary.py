"""Every word of a script with its meaning, for an agent that writes one and for the docs."""

from pomelo_assistant.pet.actions.parameters import REQUIRED, Choice, Parameter, Text
from pomelo_assistant.pet.conduct.habits import MOODS, PAUSES, PLACES
from pomelo_assistant.scripts.conditions import PERIODS
from pomelo_assistant.scripts.deeds import CLAIMS, DEEDS

FIELDS = {
    "version": "1",
    "mood": f"One of {', '.join(MOODS)}.",
    "window_preferences.preferred": "Windows to sit on, best first, named as for window_is.",
    "window_preferences.avoid": "Windows never to sit on, and to keep clear of while in front.",
    "idle_behavior.default_position": f"Its home: {', '.join(PLACES)}.",
    "idle_behavior.walk_frequency": f"One of {', '.join(PAUSES)}.",
    "idle_behavior.sleep_after_idle_seconds": "Without a key or the mouse; 0 for never.",
    "rules": "A list. Each has if and then, and may have cooldown_seconds and a comment. "
    "It fires as its condition becomes true; then is steps with commas between.",
}
CONDITIONS = {
    "A AND B, A OR B, NOT A, (A)": "NOT binds most tightly, and OR least.",
    "idle > 3600": "Seconds since the user last clicked, dragged or talked to Pomi.",
    "idle_seconds >= 5m": "Seconds without a key or the mouse. A number may end in s, m or h.",
    "hour < 6, time >= 22:30": "The local time. The signs are <, <=, >, >=, == and !=.",
    "time_of_day 'evening'": "morning from 5:00, afternoon from 12:00, evening from 18:00, "
    "night from 22:00.",
    "day_is 'weekend'": f"One of {', '.join(PERIODS['day_is'])}.",
    "partner_active, partner_idle": "Whether a key or the mouse was used in the last minute.",
    "window_is 'meeting'": "The active window's category, a word of its title or process, "
    "or fullscreen.",
    "fullscreen, locked": "The active window is fullscreen; the screen is locked or blank.",
    "media_playing": "A player is playing. The user must have turned this sensor on.",
    "notification": "An event: a notification came. The user must have turned this sensor on.",
    "click, hover, drag": "Events: on any part of Pomi.",
    "click_on_head, hover_on_ear, drag_on_body": "Events: any of the three, on any of the parts.",
}


def steps() -> dict[str, str]:
    found = {}
    for name, deed in DEEDS.items():
        arguments = ", ".join(map(_argument, deed.parameters))
        choices = [", ".join(each.names()) for each in deed.parameters if isinstance(each, Choice)]
        described = " ".join([deed.description, *(f"One of {names}." for names in choices)])
        found[f"{name}({arguments})" if arguments else name] = described
    for field, what in (("mode", "mode"), ("idle_behavior", "idle behaviour")):
        names = ", ".join(name for name, claim in CLAIMS.items() if field in claim)
        found[names] = f"Sets the {what} for as long as the condition holds."
    return found


def _argument(parameter: Parameter) -> str:
    if isinstance(parameter, Text | Choice):
        return "'text'" if isinstance(parameter, Text) else "name"
    return "seconds" if parameter.default is REQUIRED else "seconds?"
