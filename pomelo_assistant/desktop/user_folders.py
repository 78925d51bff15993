"""The user's Desktop, Documents and the like, found by XDG role whatever they are called."""

import os
import re
from functools import cache, lru_cache
from pathlib import Path

from pomelo_assistant import places
from pomelo_assistant.text.disk_cache import stamp
from pomelo_assistant.text.normalize import fold

# Each role's everyday names. Chinese scripts are folded together, so one spelling is enough.
NAMES = {
    "DOCUMENTS": ("Documents", "my documents", "文件", "文檔", "我的文件", "我的文檔"),
    "DESKTOP": ("Desktop", "桌面"),
    "DOWNLOAD": ("Downloads", "download", "下載"),
    "PICTURES": ("Pictures", "photos", "圖片", "照片", "相片"),
    "MUSIC": ("Music", "音樂"),
    "VIDEOS": ("Videos", "movies", "影片", "視頻"),
    "TEMPLATES": ("Templates", "範本", "模板"),
    "PUBLICSHARE": ("Public", "公共", "公共的", "公用"),
    "HOME": ("home", "$HOME", "家目錄", "主目錄", "家資料夾", "個人資料夾", "主資料夾", "主文件夾"),
}
ASSIGNMENT = re.compile(r'^\s*XDG_(\w+)_DIR\s*=\s*"(?:\$HOME/?|(?=/))(.*)"', re.MULTILINE)


def folder_named(name: str) -> Path | None:
    """The user folder that has this name itself, or else the role that is called so."""
    wanted = fold(name.strip())
    folders = _by_role()
    own = [folder for role, folder in folders.items() if _is_called(wanted, role, folder)]
    for folder in (*own, folders.get(_roles().get(wanted, ""))):
        if folder and folder.is_dir():
            return folder
    return None


def user_folders() -> list[Path]:
    """Documents, Desktop and Downloads first, and home last. Some may not exist."""
    return list(dict.fromkeys(_by_role().values()))


def _is_called(wanted: str, role: str, folder: Path) -> bool:
    # Home's own name is the user's, which is more likely to mean something inside it.
    return role != "HOME" and fold(folder.name) == wanted


@cache
def _roles() -> dict[str, str]:
    return {fold(name): role for role, names in NAMES.items() for name in names}


def _by_role() -> dict[str, Path]:
    home, file = _sources(os.environ.get("HOME"), os.environ.get("XDG_CONFIG_HOME"))
    return _assign(home, file, stamp(home) + stamp(file))


@lru_cache(maxsize=1)
def _sources(_home: str | None, _config: str | None) -> tuple[Path, Path]:
    return Path.home(), places.config().with_name("user-dirs.dirs")


@lru_cache(maxsize=1)
def _assign(home: Path, file: Path, _stamps: tuple[int, ...]) -> dict[str, Path]:
    """Read here, as importing GLib for it would cost more than a whole quick answer."""
    try:
        text = file.read_text(encoding="utf-8-sig", errors="surrogateescape")
    except OSError:
        text = ""
    given = {role: home / re.sub(r"\\(.)", r"\1", path) for role, path in ASSIGNMENT.findall(text)}
    folders = {"HOME": home}
    for role, names in reversed(NAMES.items()):
        # A role that is set to home itself is switched off.
        if given.get(role, home) != home:
            folders[role] = given[role]
        elif role != "HOME" and (usual := [home / n for n in names if (home / n).is_dir()]):
            folders[role] = usual[0]
    return dict(reversed(folders.items()))
