"""Copying, moving, renaming and trashing, each after a yes."""

import errno
import os
from functools import partial
from pathlib import Path

from pomelo_assistant.desktop.user_folders import folder_named
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import N_, _
from pomelo_assistant.tools import path_rules
from pomelo_assistant.tools.declaration import tool
from pomelo_assistant.tools.file_names import files_named
from pomelo_assistant.tools.files import checks, disk, undoing
from pomelo_assistant.tools.files.choosing import choices, is_bare, locate
from pomelo_assistant.tools.outcome import Call, Context, Proposal, Question, Result
from pomelo_assistant.tools.path_rules import allowed_path, shown


@tool(
    N_("Copy a file or folder"),
    examples={
        "put a copy of cv.pdf on my desktop": {"source": "cv.pdf", "destination": "Desktop"},
        "duplicate a.txt as b.txt": {"source": "a.txt", "destination": "b.txt"},
        "履歷拷一份到桌面": {"source": "履歷", "destination": "桌面"},
        "a.txt 另存一份叫 b.txt": {"source": "a.txt", "destination": "b.txt"},
        "简历拷一份到桌面": {"source": "简历", "destination": "桌面"},
        "把合同备份到文档": {"source": "合同", "destination": "文档"},
    },
    reversal=undoing.discard,
    notes_intent=True,
    cues="copy duplicate backup clone 複製 拷貝 備份 副本",
)
def copy_item(context: Context, source: str, destination: str) -> Proposal | Result:
    ends = _ends(Call("copy_item", {"source": source, "destination": destination}), context)
    if isinstance(ends, Result):
        return ends
    origin, copy = ends
    check_origin = checks.watch(origin)

    def act() -> Result:
        check_origin()
        checks.check_new(copy)
        build = partial(disk.copy, origin, cancelled=context.cancelled)
        undo = undoing.create("copy_item", copy, build)
        return Result(_("Copied it to {path}.").format(path=shown(copy)), undo=undo)

    return Proposal(_question(_("Copy this?"), origin, copy), act)


@tool(
    N_("Move or rename a file or folder"),
    examples={
        "cv.pdf belongs in Documents": {"source": "cv.pdf", "destination": "Documents"},
        "call a.txt b.txt instead": {"source": "a.txt", "destination": "b.txt"},
        "把履歷收到文件裡": {"source": "履歷", "destination": "文件"},
        "a.txt 換個名字叫 b.txt": {"source": "a.txt", "destination": "b.txt"},
        "把简历挪到文档里": {"source": "简历", "destination": "文档"},
        "a.txt 换个名字叫 c.txt": {"source": "a.txt", "destination": "c.txt"},
    },
    reversal=undoing.move_back,
    notes_intent=True,
    cues="move rename name belongs transfer file 移動 搬 挪 改名 重新命名 檔名 文件名",
)
def move_item(context: Context, source: str, destination: str) -> Proposal | Result:
    ends = _ends(Call("move_item", {"source": source, "destination": destination}), context)
    if isinstance(ends, Result):
        return ends
    origin, place = ends
    other_disk = Failure(_("I can't move things to another disk. Ask me to copy it instead."))
    if origin.parent.stat().st_dev != place.parent.stat().st_dev:
        raise other_disk
    checks.check_writable(origin.parent)
    check_origin = checks.watch(origin)
    renaming = origin.parent == place.parent

    def act() -> Result:
        check_origin()
        checks.check_new(place)
        try:
            undo = undoing.move("move_item", origin, place)
        except OSError as error:  # two mounts of one disk look alike until now
            raise other_disk if error.errno == errno.EXDEV else error from None
        context.recent_files[:] = [place if p == origin else p for p in context.recent_files]
        reply = _("Renamed it to {path}.") if renaming else _("Moved it to {path}.")
        return Result(reply.format(path=shown(place)), undo=undo)

    title = _("Rename this?") if renaming else _("Move this?")
    return Proposal(_question(title, origin, place), act)


@tool(
    N_("Put a file or folder in the trash"),
    examples={
        "get rid of old.txt": {"path": "old.txt"},
        "bin the setup.zip in Downloads": {"path": "Downloads/setup.zip"},
        "草稿.txt 我不要了": {"path": "草稿.txt"},
        "清掉下載裡的 a.zip": {"path": "下載/a.zip"},
        "旧版.txt 没用了，删了吧": {"path": "旧版.txt"},
        "扔掉下载里的 b.zip": {"path": "下载/b.zip"},
    },
    reversal=undoing.restore,
    notes_intent=True,
    cues="delete remove trash bin throw discard junk file 刪除 丟 扔 垃圾桶 回收站 檔案",
)
def trash_item(context: Context, path: str) -> Proposal | Result:
    item = _source(Call("trash_item", {"path": path}), "path", context)
    if isinstance(item, Result):
        return item
    checks.check_writable(item.parent)
    check_item = checks.watch(item)

    def act() -> Result:
        check_item()
        undo = undoing.put_in_trash("trash_item", item)
        return Result(_("{path} is in the trash.").format(path=shown(item)), undo=undo)

    label = _("Folder") if item.is_dir() and not item.is_symlink() else _("File")
    return Proposal(Question(_("Put this in the trash?"), ((label, shown(item)),)), act)


def _source(call: Call, argument: str, context: Context) -> Path | Result:
    source = locate(call, argument, context)
    if isinstance(source, Result):
        return source
    if source == Path.home().resolve():
        raise Failure(_("I don't do that to your whole home folder."))
    if source == path_rules.DRIVES or os.path.ismount(source):
        raise Failure(_("I don't do that to a whole drive."))
    return source


def _ends(call: Call, context: Context) -> tuple[Path, Path] | Result:
    """What is to be copied or moved, and the free path that it will have."""
    said = str(call.args["destination"])
    allowed_path(said)  # refused before any question about the source
    source = _source(call, "source", context)
    if isinstance(source, Result):
        return source
    places = _places(said, source, context)
    if len(places) > 1:
        settled = Call(call.tool, {**call.args, "source": str(source)})
        return Result(_("Into which folder?"), False, choices(places, settled, "destination"))
    place = places[0]
    if place.is_dir() or said.endswith("/"):
        place = allowed_path(str(place / source.name))
    else:
        checks.check_new_name(place.name)
    if source in place.parents:
        raise Failure(_("A folder can't go inside itself."))
    checks.check_new(place)
    return source, place


def _places(said: str, source: Path, context: Context) -> list[Path]:
    """A bare name is a folder nearby or, failing that, a new name beside the source."""
    if not is_bare(said) or folder_named(said):
        return [allowed_path(said)]
    beside = source.with_name(said)
    near = [] if beside.is_dir() else files_named(said, context)
    return [p for p in near if p.is_dir() and p != source] or [allowed_path(str(beside))]


def _question(title: str, source: Path, destination: Path) -> Question:
    return Question(title, ((_("From"), shown(source)), (_("To"), shown(destination))))
