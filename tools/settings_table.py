"""Rewrites the table in docs/settings.md from the declarations in settings.py."""

import re
from pathlib import Path

from pomelo_assistant import setting_kinds as kinds
from pomelo_assistant import settings

PAGE = Path(__file__).parent.parent / "docs/settings.md"


def values(setting: settings.Setting) -> str:
    named = [f"`{key}` {name}" for key, name in getattr(setting, "names", {}).items() if key != ""]
    match setting:
        case kinds.Flag():
            others = ["`0` or `1`"]
        case kinds.Number() if len(named) <= setting.high - setting.low:
            others = [f"{setting.low} to {setting.high}"]
        case kinds.Number():
            others = []
        case kinds.Colour():
            others = ["any `#rrggbb`"]
        case kinds.File():
            others = ["a path"]
        case kinds.Keys():
            others = ["`Super`, `Ctrl`, `Alt`, `Shift` and a key's X name, joined by `+`"]
        case _:
            others = ["text"]
    return ", or ".join(filter(None, [", ".join(named), *others]))


def table() -> str:
    lines = ["| Key | Setting | Values | Default |", "| --- | --- | --- | --- |"]
    for setting in settings.declared():
        if setting.label:
            default = setting.spell(setting.default)
            meaning = f"**{setting.label}.** {setting.help}".strip()
            cells = (f"`{setting.key}`", meaning, values(setting), default and f"`{default}`")
            lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines) + "\n"


def updated(page: str) -> str:
    return re.sub(r"\| Key \| Setting .*\n(\|.*\n)*", lambda _old: table(), page)


if __name__ == "__main__":
    PAGE.write_text(updated(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
