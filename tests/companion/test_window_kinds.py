import pytest

from pomelo_assistant.desktop.window_kinds import called, kind_of


@pytest.mark.parametrize(
    ("program", "title", "kind"),
    [
        ("Code.exe", "main.rs - Visual Studio Code", "code"),
        ("", "main.rs - Visual Studio Code", "code"),
        ("code", "meeting.py - Visual Studio Code", "code"),
        ("firefox-esr", "News", "browser"),
        ("Google-chrome", "Meet - abc-defg-hij - Google Chrome", "meeting"),
        ("firefox", "How to take meeting notes", "browser"),
        ("org.gnome.Terminal", "vim meeting.md", "terminal"),
        ("Gimp-2.10", "", "graphics"),
        ("zoom", "Zoom", "meeting"),
        ("wemeetapp", "腾讯会议", "meeting"),
        ("unheard-of", "產品週會議", "meeting"),
        ("unheard-of", "产品会议", "meeting"),
        ("teams-for-linux", "Weekly Meeting | Microsoft Teams", "meeting"),
        ("teams-for-linux", "Chat | Microsoft Teams", "chat"),
        ("firefox", "會議記錄 - Google 文件", "browser"),
        ("libreoffice-writer", "会议 - LibreOffice Writer", "office"),
        ("unheard-of", "", "other"),
    ],
)
def test_a_window_is_known_by_its_program_and_title(program, title, kind):
    assert kind_of([program], title) == kind


def test_a_kind_has_names_in_both_scripts_and_in_english():
    assert {called(word) for word in ("会议", "會議", "Meeting")} == {"meeting"}
    assert called("") is called("meet") is None
