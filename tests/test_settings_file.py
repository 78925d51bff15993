import resource
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pomelo_assistant import places, settings_file

CLEAN = "# mine = yours\nappearance.accent = #ff0000\nassistant.city = 台北\n"
LINES = st.lists(st.binary().map(lambda line: line.translate(None, b"\r\n\xef")))


def save(content):
    places.config().mkdir(parents=True, exist_ok=True)
    places.settings_file().unlink(missing_ok=True)
    places.settings_file().write_bytes(content)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeffassistant.city=台北\nappearance.accent=#ff0000",
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", " \t\n\n  "),
        CLEAN.replace(" = ", "\u3000=\u00a0"),
        CLEAN.replace("assistant.city", "Assistant.City"),
        f"assistant.city = 高雄\n{CLEAN}",
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(text):
    save(text.encode())
    assert settings_file.read() == {"appearance.accent": "#ff0000", "assistant.city": "台北"}
    settings_file.write("assistant.city", "台南")
    assert settings_file.read() == {"appearance.accent": "#ff0000", "assistant.city": "台南"}


@given(LINES, LINES, st.sampled_from([b"\n", b"\r\n"]), st.text(st.characters(min_codepoint=32)))
def test_a_write_changes_its_own_line_and_no_other_byte(above, below, end, value):
    value = value.encode(errors="replace").decode().strip()
    before, after = (b"".join(line + end for line in lines) for lines in (above, below))
    save(before + b"our.key = old" + end + after)
    settings_file.write("our.key", value)
    line = f"our.key = {value}".strip().encode()
    assert places.settings_file().read_bytes() == before + line + b"\n" + after
    assert settings_file.read()["our.key"] == value


def test_a_value_cannot_add_a_line():
    save(CLEAN.encode())
    with pytest.raises(ValueError, match="one line"):
        settings_file.write("assistant.city", "x\nassistant.server = /bin/false")
    assert places.settings_file().read_text() == CLEAN


def test_a_linked_file_stays_linked_and_keeps_its_mode(home):
    real = home / "dotfile"
    real.write_text("a.b = 1")
    real.chmod(0o640)
    places.config().mkdir(parents=True)
    places.settings_file().symlink_to(real)
    settings_file.write("c.d", "2")
    assert (real.read_text(), real.stat().st_mode & 0o777) == ("a.b = 1\nc.d = 2\n", 0o640)


def writer(key, count, **options):
    code = f"""from pomelo_assistant import settings_file
for n in range({count}): settings_file.write(f"{key}.{{n}}", "1")"""
    return subprocess.Popen([sys.executable, "-c", code], stderr=subprocess.PIPE, **options)


def test_writers_at_once_lose_nothing():
    for process in [writer(key, 15) for key in "abc"]:
        assert process.communicate()[1] == b""
    assert len(settings_file.read()) == 45


def test_a_write_that_finds_no_room_leaves_the_file_whole():
    save(CLEAN.encode())
    process = writer("a", 1, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9, 9)))
    assert b"File too large" in process.communicate()[1]
    assert [file.read_text() for file in places.config().iterdir()] == [CLEAN]
