"""Opening a document or a folder in its usual program. Nothing is ever run."""

import os
import re
from pathlib import Path

from pomelo_assistant.desktop import applications
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import N_, _
from pomelo_assistant.tools.declaration import tool
from pomelo_assistant.tools.files.choosing import locate, remember
from pomelo_assistant.tools.outcome import Call, Context, Result
from pomelo_assistant.tools.path_rules import allowed_path, shown

# Any one of the three marks a program: how it starts, its extension, or its MIME type.
PROGRAM_START = re.compile(
    rb"\x7fELF|MZ.*\0|(\xef\xbb\xbf)?(#!|\s*(#[^\n]*\n\s*)*\[(KDE )?Desktop Entry\])", re.DOTALL
)
PROGRAM_NAME = re.compile(
    r"\.(desktop|kdelnk|appimage|run|bin|(ba|z|k|c|fi)?sh|py[cwz]?|pl|rb|lua|tcl|php|[mc]?js|jar"
    r"|jnlp|class|exe|com|scr|msi|bat|cmd|ps1|vbs|hta|lnk|apk|deb|rpm|snap|flatpak(ref)?)$",
    re.IGNORECASE,
)
# The MIME database makes most kinds of script a subtype of the first.
PROGRAM_TYPES = ("executable", "sharedlib", "desktop", "java-archive", "java-jnlp-file", "msi")


@tool(
    N_("Open a document or folder"),
    examples={
        "let me see budget.ods": {"path": "budget.ods"},
        "what's in my Downloads": {"path": "Downloads"},
        "我想看報價單": {"path": "報價單"},
        "帶我去下載資料夾": {"path": "下載"},
        "我要看一下合同": {"path": "合同"},
        "进图片文件夹看看": {"path": "图片"},
    },
    cues="open read view show file document folder pdf pictures downloads 打開 開啟 看 讀 檔案 "
    "文件 資料夾 文件夾 圖片",
)
def open_file(context: Context, path: str) -> Result:
    found = locate(Call("open_file", {"path": path}), "path", context)
    if isinstance(found, Result):
        return found
    target = allowed_path(str(found.resolve()))
    if target.is_dir():
        app = applications.opener("inode/directory", "FileManager")
    else:
        app = applications.default_for(_kind(target))
    if app is None:
        raise Failure(_("No program is set to open {path}.").format(path=shown(found)))
    applications.launch(app, [target.as_uri()])
    remember(found, context)
    return Result(_("Opened {path} in {app}.").format(path=shown(found), app=app.name))


def _kind(file: Path) -> str:
    """The MIME type of a document. Anything else is a Failure."""
    from gi.repository import Gio

    if not file.is_file():
        raise Failure(_("{path} isn't a document or a folder.").format(path=shown(file)))
    with file.open("rb") as opened:
        start = opened.read(4096)
    kind = str(Gio.content_type_guess(file.name, start)[0])
    if (
        PROGRAM_START.match(start)
        or PROGRAM_NAME.search(file.name)
        or any(Gio.content_type_is_a(kind, f"application/x-{each}") for each in PROGRAM_TYPES)
        # On a FAT stick everything is executable, so the bit counts only with no extension.
        or (os.access(file, os.X_OK) and not file.suffix)
    ):
        message = _("{path} is a program or a script, and I never run those.")
        raise Failure(message.format(path=shown(file)))
    return "text/plain" if kind == "application/x-zerosize" else kind
