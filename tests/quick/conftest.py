from datetime import datetime

import pytest

from pomelo_assistant.quick import clock
from pomelo_assistant.quick.router import Router
from pomelo_assistant.tools.outcome import Context

FOLDERS = {"DESKTOP": "桌面", "DOCUMENTS": "文件", "DOWNLOAD": "下載", "PICTURES": "圖片"}
FILES = "文件/合約.pdf 文件/日記.txt 文件/list.txt 文件/1.txt 文件/twin.md 下載/twin.txt .profile"
PROGRAMS = {
    "firefox": ("Firefox", "WebBrowser"),
    "terminal": ("Terminal", "TerminalEmulator"),
    "editor": ("Text Editor", "TextEditor"),
    "files": ("Files", "FileManager"),
    "gimp": ("GNU Image Manipulation Program", "RasterGraphics"),
    "vlc": ("VLC media player", "Player"),
    "libreoffice-writer": ("LibreOffice Writer", "WordProcessor"),
}


class MondayMorning(datetime):
    @classmethod
    def now(cls, tz=None):
        return cls(2030, 1, 7, 10, 20, 30)


@pytest.fixture
def route(home, monkeypatch):
    """Routes for a user with a few files and programs, and gives a tool and its arguments."""
    for folder in (*FOLDERS.values(), ".ssh", ".config/pomelo", ".local/share/applications"):
        (home / folder).mkdir(parents=True)
    for name in FILES.split():
        (home / name).write_text("a line\n")
    roles = [f'XDG_{role}_DIR="$HOME/{folder}"\n' for role, folder in FOLDERS.items()]
    (home / ".config/user-dirs.dirs").write_text("".join(roles))
    for id_, (name, category) in PROGRAMS.items():
        (home / f".local/share/applications/{id_}.desktop").write_text(
            f"[Desktop Entry]\nType=Application\nName={name}\nExec=true\nCategories={category};\n"
        )
    monkeypatch.setattr(clock, "datetime", MondayMorning)
    context = Context()
    router = Router(context)

    def shortened(value):
        return value.replace(str(home), "~") if isinstance(value, str) else value

    def route(text):
        for call in router.route(text):
            return call.tool, {name: shortened(value) for name, value in call.args.items()}
        return "model", {}

    route.context = context
    return route
