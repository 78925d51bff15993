"""Finding files by a part of their name."""

import heapq
from pathlib import Path

from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import N_, _, ngettext
from pomelo_assistant.prompting import printable
from pomelo_assistant.text.normalize import name_key
from pomelo_assistant.tools.declaration import tool
from pomelo_assistant.tools.file_search import as_path, search
from pomelo_assistant.tools.files.choosing import choices
from pomelo_assistant.tools.outcome import MOST_CHOICES, Call, Context, Result
from pomelo_assistant.tools.path_rules import LONGEST_NAME

SECONDS = 15


@tool(
    N_("Find files by name"),
    examples={
        "where did I put my resume": {"query": "resume"},
        "any PDFs about tax?": {"query": "tax .pdf"},
        "我的履歷放哪去了": {"query": "履歷"},
        "有沒有發票的 PDF": {"query": "發票 .pdf"},
        "我的简历存哪儿了": {"query": "简历"},
        "有没有合同的 PDF": {"query": "合同 .pdf"},
    },
    cues="find locate where lost file document photo scan saved computer 找 在哪 不見 檔案 "
    "文件 照片 電腦裡",
    effect="lookup",
)
def find_files(context: Context, query: str) -> Result:
    if len(query) > LONGEST_NAME:
        raise Failure(_("That name is too long for a file."))
    name = query.rstrip("/").rpartition("/")[2]
    words = [key for word in name.replace("*", " ").split() if (key := name_key(word))]
    if not words:
        raise Failure(_("Which file or folder? I got no name."))
    found = search(Path.home(), words, context.cancelled, SECONDS)
    if context.cancelled.is_set():
        raise Failure(_("All right, I stopped looking."))
    count = len(found.paths)
    if not count:
        reply = _("I found nothing with “{query}” in its name.")
    elif count <= MOST_CHOICES:
        reply = ngettext("I found {count} match:", "I found {count} matches:", count)
    else:
        reply = _("I found {count} matches. These are the closest:")
    reply = reply.format(count=count, query=printable(query, one_line=True))
    if not found.complete:
        late = _("I stopped after {seconds} seconds, so I may have missed some.")
        reply = f"{late.format(seconds=SECONDS)}\n{reply}"
    # The less a name has besides the words, the better. Among equals the shallowest comes first.
    best = heapq.nsmallest(MOST_CHOICES, found.paths, key=lambda path: len(path) - path.rfind(b"/"))
    return Result(reply, choices=choices([*map(as_path, best)], Call("open_file"), "path"))
