import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pomelo_assistant import places, settings, settings_file
from pomelo_assistant.audio.synthesis import TIMBRES
from pomelo_assistant.avatar import skins
from pomelo_assistant.keys import Shortcut
from pomelo_assistant.model.choice import MODELS

ONE_LINE = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\r\n"))


@pytest.mark.parametrize(
    ("setting", "text", "value"),
    [
        (settings.WANDER, "Off", False),
        (settings.DARK, "YES", True),
        (settings.SIZE, "１７０", 170),
        (settings.SIZE, "150", 150),
        (settings.EYE_COLOUR, "#FF00aa", "#ff00aa"),
        (settings.HOTKEY, "alt + Control + K", Shortcut(("Ctrl", "Alt"), "k")),
        (settings.MODEL, "Qwen3-VL-2B", "qwen3-vl-2b"),
        (settings.MODEL, "~/My Models/A.gguf", "~/My Models/A.gguf"),
        (settings.MIRROR, "https://example.org/?a=b#c", "https://example.org/?a=b#c"),
        (settings.VOLUME, "", 60),
    ],
)
def test_a_value_is_read_as_people_write_it(setting, text, value):
    settings_file.write(setting.key, text)
    assert (setting.get(), setting.problem()) == (value, None)


@pytest.mark.parametrize(
    ("setting", "text", "used"),
    [
        (settings.STYLE, "6", 0),
        (settings.PET, "maybe", True),
        (settings.HOTKEY, "Shift+a", settings.HOTKEY.default),
        (settings.CITY, "\udca5x\udca5_", ""),  # 台北 in Big5
        (settings.SERVER, "a\0b", ""),
        (settings.SIZE, "99999", 400),
        (settings.SIZE, "9" * 5000, 400),
        (settings.SIZE, "-5", 60),
        (settings.SIZE, "nan", 130),
        (settings.SIZE, "big", 130),
    ],
    ids=lambda value: ascii(getattr(value, "key", value))[:20],
)
def test_a_bad_value_is_replaced_and_reported_once(setting, text, used, capsys):
    settings_file.write(setting.key, text)
    assert setting.get() == setting.get() == used
    (report,) = capsys.readouterr().err.splitlines()
    assert setting.key in report and report.isprintable() and len(report) < 200


@given(ONE_LINE | st.floats().map(str) | st.integers().map(str))
def test_whatever_the_file_holds_each_setting_gives_a_value_that_it_accepts(text):
    places.config().mkdir(parents=True, exist_ok=True)
    places.settings_file().write_text("".join(f"{s.key} = {text}\n" for s in settings.declared()))
    settings_file.write("other.key", "1")
    for setting in settings.declared():
        value = setting.get()
        assert value == setting.default or setting.parse(setting.spell(value)) == value


def test_a_write_tells_the_desktop(bare_screen):
    stamps = []
    for on in (False, True):
        settings.WANDER.set(on)
        stamps += bare_screen.numbers(bare_screen.root, "_POMELO_SETTINGS")
    assert len(set(stamps)) == 2
    assert places.settings_file().read_text() == "assistant.wander = 1\n"


def test_every_setting_of_ours_has_one_row():
    shown = [s.key for page in settings.PAGES.values() for group in page.values() for s in group]
    ours = [s.key for s in settings.declared() if s.key.startswith(("assistant.", "companion."))]
    assert sorted([*shown, settings.GREETED.key]) == sorted(ours)


def test_the_named_values_are_those_that_exist():
    assert list(settings.STYLE.names) == list(range(len(skins.STYLES)))
    assert list(settings.TIMBRE.names) == list(range(len(TIMBRES)))
    assert list(settings.MODEL.names) == ["", *MODELS]
    assert next(iter(settings.EYE_COLOUR.names)) == skins.DEFAULT_EYES


def test_reading_a_setting_imports_nothing_heavy():
    code = "import sys; from pomelo_assistant.settings import SIZE; SIZE.get(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "platformdirs" in loaded
    assert not {"Xlib", "gi", "gettext", "jeepney", "subprocess"} & set(loaded)
