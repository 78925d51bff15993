"""New folders and new text files."""

import os
from functools import partial

from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import N_, _
from pomelo_assistant.tools.declaration import tool
from pomelo_assistant.tools.files import checks, disk
from pomelo_assistant.tools.files.choosing import remember
from pomelo_assistant.tools.files.undoing import create, discard
from pomelo_assistant.tools.outcome import Context, Proposal, Question, Result
from pomelo_assistant.tools.path_rules import allowed_path, shown

DEEPEST = 32  # new folders at once


@tool(
    N_("Make a folder"),
    examples={
        "make a Trips folder on my desktop": {"path": "Desktop/Trips"},
        "I need a folder for taxes": {"path": "taxes"},
        "在桌面開個資料夾放發票": {"path": "桌面/發票"},
        "弄一個叫作業的資料夾": {"path": "作業"},
        "在文档里建个合同文件夹": {"path": "文档/合同"},
        "新建一个目录叫素材": {"path": "素材"},
    },
    reversal=discard,
    notes_intent=True,
    cues="create make new folder directory 建立 新增 新建 資料夾 文件夾 目錄",
)
def create_folder(path: str) -> Result:
    folder = allowed_path(path)
    if folder.is_dir():
        return Result(_("{path} is already there.").format(path=shown(folder)))
    missing = [each for each in reversed(folder.parents) if not os.path.lexists(each)] + [folder]
    if len(missing) > DEEPEST:
        raise Failure(_("I make at most {count} levels of folders.").format(count=DEEPEST))
    for each in missing:
        checks.check_new_name(each.name)
    checks.check_new(missing[0])
    inner = folder.relative_to(missing[0])
    undo = create("create_folder", missing[0], lambda draft: (draft / inner).mkdir(parents=True))
    return Result(_("Made the folder {path}.").format(path=shown(folder)), undo=undo)


@tool(
    N_("Write a new text file"),
    examples={
        "save “milk” as list.txt": {"path": "list.txt", "text": "milk"},
        "put a hi.txt saying hi on my desktop": {"path": "Desktop/hi.txt", "text": "hi"},
        "把「牛奶」存成清單.txt": {"path": "清單.txt", "text": "牛奶"},
        "桌面留個便條寫早安": {"path": "桌面/便條.txt", "text": "早安"},
        "把“鸡蛋”存成清单.txt": {"path": "清单.txt", "text": "鸡蛋"},
        "桌面建个便签写加油": {"path": "桌面/便签.txt", "text": "加油"},
    },
    reversal=discard,
    notes_intent=True,
    cues="create new text file write save containing txt 建立 新增 新建 檔案 文件 內容 存成",
)
def create_file(context: Context, path: str, text: str) -> Proposal:
    file = allowed_path(path)
    checks.check_new_name(file.name)
    checks.check_new(file)
    content = checks.encoded(text)

    def act() -> Result:
        checks.check_new(file)
        undo = create("create_file", file, partial(disk.write, content=content))
        remember(file, context)
        return Result(_("Created {path}.").format(path=shown(file)), undo=undo)

    details = ((_("File"), shown(file)), (_("Text"), text))
    return Proposal(Question(_("Create this file?"), details), act)
