"""Adding a line to the end of a text file."""

import hashlib
import os
import re
from pathlib import Path

from pomelo_assistant.desktop import editor
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import N_, _
from pomelo_assistant.tools import journal
from pomelo_assistant.tools.declaration import tool
from pomelo_assistant.tools.file_names import is_text
from pomelo_assistant.tools.files import checks
from pomelo_assistant.tools.files.choosing import locate, remember
from pomelo_assistant.tools.files.disk import open_privately
from pomelo_assistant.tools.outcome import Blank, Call, Context, Proposal, Question, Result
from pomelo_assistant.tools.path_rules import allowed_path, shown

MEGABYTES = 8
LINE_END = re.compile("\r\n|\r|\n")


def _take_back(path: str, mark: str, size: int) -> Result:
    file = Path(path)
    checks.check_as_left(file, mark, _digest)
    _check_saved(file)
    with open(file, "r+b", opener=open_privately) as opened:
        opened.truncate(size)
    return Result(_("Undone: I took the text that I added out of {path}.").format(path=shown(file)))


@tool(
    N_("Add text to the end of a text file"),
    examples={
        "jot down “call Sam” in todo": {"path": "todo", "text": "call Sam"},
        "I want to add something to notes.md": {"path": "notes.md"},
        "待辦多記一條繳房租": {"path": "待辦", "text": "繳房租"},
        "我想在筆記補點東西": {"path": "筆記"},
        "待办里再记一条交电费": {"path": "待办", "text": "交电费"},
        "我想往笔记里添点内容": {"path": "笔记"},
    },
    reversal=_take_back,
    notes_intent=True,
    cues="append add line write note jot bottom end list diary txt 加上 補上 追加 寫上 最後 "
    "底下 結尾 一行 一句 清單 筆記 日記",
)
def append_file(context: Context, path: str, text: str = "") -> Proposal | Result:
    call = Call("append_file", {"path": path, "text": text} if text else {"path": path})
    found = locate(call, "path", context, text_only=True)
    if isinstance(found, Result):
        return found
    file = allowed_path(str(found.resolve()))
    check_file = checks.watch(file)
    _checked_text(file)
    if not text.strip():
        blank = Blank(Call("append_file", {"path": str(file)}), "text")
        reply = _("What should I add to the end of {path}?").format(path=shown(file))
        return Result(reply, False, blank=blank)
    checks.encoded(text)

    def act() -> Result:
        check_file()
        addition, old = checks.encoded(_addition(_checked_text(file), text)), file.read_bytes()
        mark = hashlib.sha256(old + addition).hexdigest()
        undo = {"path": str(file), "mark": mark, "size": len(old)}
        journal.intend("append_file", undo, file)
        _append(file, addition)
        remember(file, context)
        return Result(_("Added it to the end of {path}.").format(path=shown(file)), undo=undo)

    details = ((_("File"), shown(file)), (_("Text"), text))
    return Proposal(Question(_("Add this to the end of the file?"), details), act)


def _checked_text(file: Path) -> str:
    """The text of a file that it is safe to add to."""
    not_text = Failure(_("{path} isn't a plain text file.").format(path=shown(file)))
    checks.check_writable(file)
    if not is_text(file):
        raise not_text
    if file.stat().st_size > MEGABYTES << 20:
        message = _("{path} is over {size} MB, which is too big for me to add to.")
        raise Failure(message.format(path=shown(file), size=MEGABYTES))
    content = file.read_bytes()
    if b"\0" in content:
        raise not_text
    _check_saved(file)
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        message = _("{path} isn't UTF-8 (it may be Big5 or GBK). Please change it in an editor.")
        raise Failure(message.format(path=shown(file))) from None


def _check_saved(file: Path) -> None:
    for document in editor.open_documents():
        if document.unsaved and document.path.exists() and document.path.samefile(file):
            message = _("{path} has unsaved changes in the editor. Save it, then ask me again.")
            raise Failure(message.format(path=shown(file)))


def _addition(content: str, text: str) -> str:
    """`text` as whole lines, which end the way the last line of `content` does."""
    last = max(content.rfind("\n"), content.rfind("\r"))
    ends = LINE_END.findall(content, max(last - 1, 0))
    end = ends[-1] if ends else "\n"
    unfinished = last != len(content) - 1
    return end * unfinished + end.join(LINE_END.split(text.rstrip("\r\n"))) + end


def _append(file: Path, addition: bytes) -> None:
    """If not all of `addition` fits, the file is left as it was."""
    with open(file, "ab", buffering=0, opener=_existing) as opened:
        size = opened.tell()
        try:
            while addition:
                addition = addition[opened.write(addition) :]
            os.fsync(opened.fileno())
        except OSError:
            opened.truncate(size)
            raise


def _existing(path: str, flags: int) -> int:
    return open_privately(path, flags & ~os.O_CREAT)


def _digest(file: Path) -> str:
    """Of the content itself, as this undo is the one that can't be had back from the trash."""
    if file.is_symlink() or not file.is_file():
        return ""
    with file.open("rb") as opened:
        return hashlib.file_digest(opened, "sha256").hexdigest()
