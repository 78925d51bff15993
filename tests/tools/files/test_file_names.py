import os

import pytest
from support.files import agree, refusal, write
from support.processes import wait_for

from pomelo_assistant.failure import Failure
from pomelo_assistant.tools.file_names import current_file, files_named
from pomelo_assistant.tools.file_search import search
from pomelo_assistant.tools.files import finding
from pomelo_assistant.tools.outcome import Context


@pytest.mark.parametrize("said", ["Q3 報價單.pdf", "q3报价单", "Ｑ３ 報價單.PDF"])
def test_spelling_is_forgiven(home, said):
    file = write(home / "下載/Q3報價單.pdf")
    assert files_named(said, Context()) == [file]


def test_an_extension_that_was_said_counts(home):
    write(home / "桌面/b.txt.bak")
    assert files_named("b.txt", Context()) == []


def test_the_order_of_places(home):
    near, far = write(home / "桌面/a.md"), write(home / "x/y/a.txt")
    assert files_named("a", Context()) == [home / "文件/a.txt", near]
    assert files_named("a", Context(recent_files=[far])) == [far]
    assert files_named("a", Context(recent_files=[far]), within=near.parent) == [near]


def test_text_is_sought_everywhere_and_preferred(home):
    word, text = write(home / "文件/plan.docx", "PK\0"), write(home / "x/y/plan.txt")
    assert files_named("plan", Context()) == [word]
    assert files_named("plan", Context(), text_only=True) == [text]


def test_forbidden_files_have_no_name(home):
    (home / "文件/key").symlink_to(home / ".ssh/key")
    assert files_named("key", Context(), text_only=True) == files_named(".ssh", Context()) == []
    assert agree("find_files", query="key").choices == ()


def test_the_editor_says_what_this_file_is_and_what_is_unsaved(home, screen):
    tab, other = write(home / "x/tab.txt"), home / "文件/a.txt"
    context = Context(recent_files=[other])
    assert current_file(context) == other
    window = screen.root.create_window(0, 0, 99, 99, 0, 0)

    def announce(listing):
        screen.set_text(window, "_POMELO_EDIT_DOCS", listing)
        window.map()
        screen.display.sync()

    announce(f"m\t{other}\na\t{tab}\n")
    wait_for(lambda: current_file(context) == tab)
    wait_for(lambda: files_named("tab", Context()) == [tab])
    assert "unsaved" in refusal("append_file", path="a.txt", text="x")
    result = agree("append_file", lambda: announce(f"am\t{tab}"), path="tab", text="x")
    assert "unsaved" in result.reply
    assert tab.read_text() == ""


def test_find_counts_all_and_offers_the_closest(home):
    for number in range(3000):
        write(home / f"文件/old 報告 number {number}.pdf")
    best = write(home / "x/y/報告.pdf")
    (home / "again").symlink_to("文件")
    result = agree("find_files", query="报告 *.PDF")
    assert "3001 matches" in result.reply
    assert len(result.choices) == 5
    assert (result.choices[0].call.tool, result.choices[0].call.args) == (
        "open_file",
        {"path": str(best)},
    )


def test_find_sees_names_of_every_length_and_encoding(home):
    for length in range(1, 256):
        write(home / "x" / ("q" * length) / "\4\n／z")
    write(home / os.fsdecode(b"\xa4\xa4 big5.txt"))
    assert "255 matches" in agree("find_files", query="q").reply
    assert "255 matches" in agree("find_files", query="z").reply
    assert agree("find_files", query="big5").choices[0].label == "~/\ufffd\ufffd big5.txt"


def test_find_stops_when_told_or_late(monkeypatch):
    context = Context()
    context.cancelled.set()
    with pytest.raises(Failure, match="stopped looking"):
        finding.find_files(context, "a")
    monkeypatch.setattr(finding, "SECONDS", -1)
    assert "missed some" in agree("find_files", query="a").reply


def test_find_on_a_file_system_that_gives_no_types(stick):
    file = write(stick / "x/y/deep.txt")
    assert search(stick, ["deep"], Context().cancelled, 60).paths == [bytes(file)]
