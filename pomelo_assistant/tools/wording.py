"""Putting a reply together."""

from pomelo_assistant.i18n import language


def sentences(*parts: str) -> str:
    """Chinese has no space between sentences. Empty parts are left out."""
    return (" " if language() == "en" else "").join(filter(None, parts))


def one_line(text: str, longest: int = 80) -> str:
    """Somebody else's text, such as a title, made fit for a bubble or a terminal."""
    line = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    return line if len(line) <= longest else line[: longest - 1] + "…"
