"""How sizes, progress and parts are worded, in the terminal and in the panel alike."""

from pomelo_assistant.downloads.progress import Progress
from pomelo_assistant.i18n import N_, _

TITLES = {
    "llama.cpp": N_("Model engine (llama.cpp)"),
    "llama.cpp-vulkan": N_("Model engine for graphics cards (Vulkan)"),
    "qwen3-vl-2b": N_("Light model (Qwen3-VL 2B)"),
    "qwen3-vl-4b": N_("Standard model (Qwen3-VL 4B)"),
    "qwen3-vl-2b-vision": N_("Sight for the light model"),
    "qwen3-vl-4b-vision": N_("Sight for the standard model"),
    "piper": N_("Speech engine (Piper)"),
    "voice-zh": N_("Chinese voice"),
    "voice-en": N_("English voice"),
    "voice-de": N_("German voice"),
    "voice-es": N_("Spanish voice"),
    "voice-fr": N_("French voice"),
    "voice-it": N_("Italian voice"),
    "voice-pt": N_("Portuguese voice"),
    "voice-ru": N_("Russian voice"),
    "voice-vi": N_("Vietnamese voice"),
    "sherpa-onnx": N_("Listening engine (sherpa-onnx)"),
    "sensevoice": N_("Speech recognition (SenseVoice)"),
    "silero-vad": N_("End-of-speech detection (Silero)"),
    "wake-word": N_("Wake word"),
}
LICENCES = {
    "unknown": N_("Licence unknown"),
    "unchecked": N_("Licence not checked"),
    "public domain": N_("Public domain"),
}


def title(name: str) -> str:
    return _(TITLES.get(name, name))


def licence_text(licence: str) -> str:
    if licence in LICENCES:
        return _(LICENCES[licence])
    return _("Licence: {name}").format(name=licence) if licence else ""


def size_text(size: float) -> str:
    """In decimal units, as file managers and the parts' makers give them."""
    if size >= 999_500_000:
        return f"{size / 1e9:.1f} GB"
    if size >= 999_500:
        return f"{size / 1e6:.{1 if size < 9_950_000 else 0}f} MB"
    return f"{size / 1e3:.0f} kB" if size >= 1000 else f"{size:.0f} B"


def state_text(size: int, present: int, is_installed: bool) -> str:
    """For a part that nothing is being done to."""
    if is_installed:
        return _("Installed")
    if present:
        return _("Paused at {percent}%").format(percent=100 * present // size)
    return _("Not downloaded")


def progress_text(progress: Progress) -> str:
    speed = progress.speed()
    if progress.note:
        return progress.note
    done, total = size_text(progress.done), size_text(progress.total)
    amount = _("{done} of {total}").format(done=done, total=total)
    if not speed:
        return amount
    return line(amount, f"{size_text(speed)}/s", _left((progress.total - progress.done) / speed))


def line(*facts: str) -> str:
    return " · ".join(filter(None, facts))


def _left(seconds: float) -> str:
    if seconds < 59.5:
        return _("{seconds} s left").format(seconds=max(1, round(seconds)))
    hours, minutes = divmod(round(seconds / 60), 60)
    message = _("{hours} h {minutes} min left") if hours else _("{minutes} min left")
    return message.format(hours=hours, minutes=minutes)
