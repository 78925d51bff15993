"""What `settings.PAGES` leaves unsaid: each page's icon, and which rows depend on others."""

from collections.abc import Callable
from typing import Any

from pomelo_assistant import settings
from pomelo_assistant.settings import Setting

ICONS = {
    "Appearance": "applications-graphics-symbolic",
    "Avatar": "avatar-default-symbolic",
    "Behaviour": "face-smile-symbolic",
    "Sounds": "audio-volume-high-symbolic",
    "Voice": "audio-input-microphone-symbolic",
    "Answers": "user-available-symbolic",
    "Agents": "network-transmit-receive-symbolic",
    "Downloads": "folder-download-symbolic",
    "Advanced": "emblem-system-symbolic",
}

# A row is greyed out while its setting would make no difference.
MATTERS: dict[Setting[Any], Callable[[], object]] = {
    settings.EYE_COLOUR: lambda: not settings.EYES_FOLLOW_ACCENT.get(),
    settings.WANDER: settings.PET.get,
    settings.TIMBRE: settings.SOUND_EFFECTS.get,
    settings.VOLUME: lambda: settings.SOUND_EFFECTS.get() or settings.SPEAK.get(),
    settings.WAKE_WORD: settings.LISTEN.get,
    settings.PORT: lambda: settings.WEBSOCKET.get() or settings.MCP_HTTP.get(),
    settings.SEND_TITLES: settings.AGENT_URL.get,
}
