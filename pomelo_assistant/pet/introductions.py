"""What the pet has to tell the user soon after it starts. Each thing is told once."""

from contextlib import suppress

from pomelo_assistant import places, settings
from pomelo_assistant.desktop import shortcuts
from pomelo_assistant.storage import replace_file


def news(hotkey_grabbed: bool) -> dict[str, object] | None:
    trouble = shortcuts.trouble(settings.HOTKEY.get(), hotkey_grabbed) or ""
    told = places.state() / "hotkey-trouble.txt"
    is_new = bool(trouble)
    with suppress(OSError):
        is_new = trouble.encode() != (told.read_bytes() if told.exists() else b"")
        if is_new:
            replace_file(told, trouble.encode())
    if settings.GREETED.get() and not (trouble and is_new):
        return None
    return {"hello": not settings.GREETED.get(), "hotkey_trouble": trouble}
