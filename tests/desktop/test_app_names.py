import pytest

from pomelo_assistant.desktop.app_names import find_app


@pytest.fixture
def install(home):
    folder = home / ".local/share/applications"
    folder.mkdir(parents=True)

    def install(id_, name, more=""):
        entry = f"[Desktop Entry]\nType=Application\nName={name}\nExec=true\n{more}\n"
        (folder / f"{id_}.desktop").write_text(entry)

    return install


def found(name):
    app = find_app(name)
    return app and app.id


def test_a_program_by_its_names(install):
    install("org.gnome.Nautilus", "Files", "Name[zh_TW]=檔案\nCategories=FileManager;")
    install("firefox-esr", "Firefox ESR")
    for name in ("org.gnome.Nautilus", "nautilus", "FILES", "档案", "檔案總管", "the file manager"):
        assert found(name) == "org.gnome.Nautilus"
    for name in ("firefox", "火狐瀏覽器", "fierfox", "firefx"):
        assert found(name) == "firefox-esr"
    for name in ("", "fire", "file", "true", "the", "終端機", "chrome"):
        assert found(name) is None


def test_a_kind_is_its_only_member_or_the_usual_one(install):
    install("debian-xterm", "XTerm", "Categories=TerminalEmulator;")
    assert found("終端機") == "debian-xterm"
    install("debian-uxterm", "UXTerm", "Categories=TerminalEmulator;")
    assert found("the terminal") == "debian-xterm"


def test_the_browser_is_the_default_one_and_never_a_guess(home, install):
    for name in ("one", "two"):
        install(name, name, "Categories=WebBrowser;")
    assert found("瀏覽器") is None
    (home / ".config").mkdir(exist_ok=True)
    choice = "[Default Applications]\nx-scheme-handler/https=two.desktop\n"
    (home / ".config/mimeapps.list").write_text(choice)
    assert found("瀏覽器") == "two"
