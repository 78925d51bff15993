"""Every setting, declared once. The settings window and docs/settings.md are made from this."""

from collections.abc import Callable
from typing import Any

from pomelo_assistant.keys import Shortcut
from pomelo_assistant.setting_kinds import (
    Address,
    Choice,
    Colour,
    File,
    Flag,
    Keys,
    Number,
    Percentage,
    Secret,
    Size,
    Text,
    Word,
)
from pomelo_assistant.setting_kinds import Setting as Setting

N_ = str  # marks a message for translation; i18n can't be imported, as it reads a setting

# The desktop's, which we follow.
DARK = Flag("appearance.dark", False)
ACCENT = Colour("appearance.accent")
FONT = Text("appearance.font", "")
DO_NOT_DISTURB = Flag("notify.dnd", False)
LANGUAGE = Text("region.lang", "")

GREETED = Flag("assistant.greeted", False)

STYLE = Choice(
    "assistant.style",
    0,
    N_("Style"),
    names={
        0: N_("Classic white"),
        1: N_("Pomelo yellow"),
        2: N_("Mint green"),
        3: N_("Blossom pink"),
        4: N_("Sky blue"),
        5: N_("Space black"),
    },
)
AVATAR = File(
    "assistant.avatar",
    N_("VRM avatar"),
    N_("A character of your own, in place of the robot."),
    {"": N_("The robot")},
)
LOOK = Choice(
    "assistant.look",
    0,
    N_("Light or dark"),
    names={0: N_("Automatic"), 1: N_("Light"), 2: N_("Dark")},
)
SIZE = Size(
    "assistant.size", 130, N_("Size"), {100: N_("Small"), 130: N_("Medium"), 170: N_("Large")}
)
EYES_FOLLOW_ACCENT = Flag("assistant.eye_follow", True, N_("Eyes match the accent colour"))
EYE_COLOUR = Colour(
    "assistant.eye_color",
    N_("Eye colour"),
    {
        "#2fc6e8": N_("Cyan"),
        "#4c8dff": N_("Blue"),
        "#a273ff": N_("Purple"),
        "#ff6fae": N_("Pink"),
        "#ff8a3d": N_("Orange"),
        "#ffcf33": N_("Yellow"),
        "#45d483": N_("Green"),
    },
)

PET = Flag(
    "assistant.pet",
    True,
    N_("Pomi on the desktop"),
    N_("When this is off, you talk in a chat window instead."),
)
WANDER = Flag(
    "assistant.wander",
    True,
    N_("Walk around"),
    N_("When this is off, Pomi stays where you put it."),
)
AUTOSTART = Flag("assistant.autostart", True, N_("Appear at login"))
HOTKEY = Keys(
    "assistant.hotkey",
    Shortcut(("Super", "Shift"), "space"),
    N_("Shortcut"),
    N_("Calls Pomi from any window."),
)

SOUND_EFFECTS = Flag(
    "assistant.sfx", True, N_("Sound effects"), N_("Silent while Do Not Disturb is on.")
)
TIMBRE = Choice(
    "assistant.sfx_style", 0, N_("Tone"), names={0: N_("Beeps"), 1: N_("Bells"), 2: N_("Bubbles")}
)
VOLUME = Percentage("assistant.volume", 60, N_("Volume"), N_("For sound effects and speech."))

SPEAK = Flag(
    "assistant.speak",
    False,
    N_("Read answers aloud"),
    N_("Reminders too, unless Do Not Disturb is on."),
)
VOICE = Choice(
    "assistant.voice", 0, N_("Pitch"), names={0: N_("Pomi"), 1: N_("Ordinary"), 2: N_("Deep")}
)
RATE = Choice(
    "assistant.rate", 1, N_("Pace"), names={0: N_("Slow"), 1: N_("Normal"), 2: N_("Fast")}
)
PIPER = File(
    "assistant.piper",
    N_("Speech engine"),
    N_("The Piper program that makes the voice."),
    {"": N_("Automatic")},
)

LISTEN = Flag(
    "assistant.listen",
    False,
    N_("Voice input"),
    N_("Click the microphone, or press Super+Shift+V. Nothing you say leaves this computer."),
)
WAKE_WORD = Flag(
    "assistant.wake_word",
    False,
    N_("Wake to “Hey Pomi”"),
    N_("The microphone stays open, and Pomi wears a badge to show it."),
)
SPOKEN_LANGUAGE = Text(
    "assistant.spoken_language",
    "",
    N_("Spoken language"),
    N_("A code such as zh, en or de. Leave it empty to have it detected."),
)
SHERPA = File(
    "assistant.sherpa",
    N_("Recognition engine"),
    N_("The library of sherpa-onnx, or one of its programs."),
    {"": N_("Automatic")},
)
WHISPER = File(
    "assistant.whisper",
    N_("whisper.cpp"),
    N_("Your own whisper-cli program, for other languages."),
    {"": N_("Automatic")},
)
WHISPER_MODEL = File(
    "assistant.whisper_model",
    N_("whisper.cpp model"),
    N_("Choose one to listen with whisper.cpp instead."),
    {"": N_("Not used")},
)

QUICK = Flag(
    "assistant.quick",
    True,
    N_("Quick answers"),
    N_("Everyday requests are done at once, without the model."),
)
MODEL = File(
    "assistant.model",
    N_("Model"),
    N_("The standard one understands more, and needs more memory."),
    {
        "": N_("Automatic"),
        "qwen3-vl-2b": N_("Light (Qwen3-VL 2B)"),
        "qwen3-vl-4b": N_("Standard (Qwen3-VL 4B)"),
    },
)
SERVER = File(
    "assistant.server",
    N_("Engine"),
    N_("The llama-server program that runs the model."),
    {"": N_("Automatic")},
)
IDLE_MINUTES = Number(
    "assistant.idle_minutes",
    10,
    N_("Idle minutes"),
    N_("After this long, the model gives its memory back."),
    low=1,
    high=24 * 60,
)
PROJECTOR = File(
    "assistant.mmproj",
    N_("Vision file"),
    N_("The mmproj file that lets a model of your own see."),
    {"": N_("Automatic")},
)
CAMERA = Text("assistant.camera", "", N_("Camera"), N_("Such as /dev/video2, if you have several."))
CITY = Text("assistant.city", "", N_("City"), N_("Used when you don't name one."))
WEATHER_SERVER = Text(
    "assistant.weather_server",
    "https://wttr.in",
    N_("Weather service"),
    N_("It is sent only the city's name."),
)
MIRROR = Text("assistant.mirror", "", N_("Mirror"), N_("A web address that downloads try first."))

BRAIN = Word(
    "assistant.brain",
    N_("Who answers"),
    N_("For what isn't an everyday request."),
    {"local": N_("Pomi's model"), "agent": N_("Your agent")},
)
WEBSOCKET = Flag("companion.websocket", False, "WebSocket")
MCP_HTTP = Flag("companion.mcp_http", False, N_("MCP over HTTP"))
PORT = Number("companion.port", 0, N_("Port"), N_("0 takes any free one."), low=0, high=65535)
AGENT_URL = Address("companion.url", "", N_("Agent's address"), N_("Pomi connects to it: wss://…"))
AGENT_TOKEN = Secret("companion.token", "", N_("Agent's token"))
SEND_TITLES = Flag(
    "companion.send_titles",
    False,
    N_("Send it window titles"),
    N_("And the other private readings, even if it is on another machine."),
)
HIDE_TITLES = Flag(
    "companion.hide_titles",
    False,
    N_("Hide window titles"),
    N_("Agents and the behaviour script learn only the program and its kind."),
)
SENSE_MEDIA = Flag(
    "companion.sense_media", False, N_("Music and video"), N_("What is playing, and its title.")
)
SENSE_NOTIFICATIONS = Flag(
    "companion.sense_notifications",
    False,
    N_("Notifications"),
    N_("The program and the heading of each, never the text below it."),
)
SENSE_CLIPBOARD = Flag(
    "companion.sense_clipboard",
    False,
    N_("Clipboard"),
    N_("Text that you copy, unless a password manager marks it as secret."),
)

# The settings window's pages, each with its groups of rows under their headings.
PAGES: dict[str, dict[str, tuple[Setting[Any], ...]]] = {
    N_("Appearance"): {"": (STYLE, LOOK, SIZE, EYES_FOLLOW_ACCENT, EYE_COLOUR)},
    N_("Avatar"): {"": (AVATAR,)},
    N_("Behaviour"): {N_("On the desktop"): (PET, WANDER, AUTOSTART), N_("Keyboard"): (HOTKEY,)},
    N_("Sounds"): {"": (SOUND_EFFECTS, TIMBRE, VOLUME)},
    N_("Voice"): {
        N_("Speaking"): (SPEAK, VOICE, RATE),
        N_("Listening"): (LISTEN, WAKE_WORD),
    },
    N_("Answers"): {
        "": (QUICK,),
        N_("Language model"): (MODEL, IDLE_MINUTES),
        N_("Weather"): (CITY,),
    },
    N_("Agents"): {
        "": (BRAIN,),
        N_("Agents on this computer"): (WEBSOCKET, MCP_HTTP, PORT),
        N_("An agent elsewhere"): (AGENT_URL, AGENT_TOKEN, SEND_TITLES),
        N_("Privacy"): (HIDE_TITLES,),
        N_("Also tell agents about"): (SENSE_MEDIA, SENSE_NOTIFICATIONS, SENSE_CLIPBOARD),
    },
    N_("Downloads"): {N_("Source"): (MIRROR,)},
    N_("Advanced"): {
        N_("Answers"): (SERVER, WEATHER_SERVER),
        N_("Looking"): (PROJECTOR, CAMERA),
        N_("Voice"): (PIPER, SPOKEN_LANGUAGE, SHERPA, WHISPER, WHISPER_MODEL),
    },
}


def declared() -> list[Setting[Any]]:
    return [value for value in globals().values() if isinstance(value, Setting)]


def between(low: int, high: int) -> Callable[[str], int]:
    return Number("", low, "", "", low, high).parse
