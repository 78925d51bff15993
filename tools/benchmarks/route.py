"""Routing the project's own cases with 500 programs installed, beside hassil."""

import os
import statistics
import tempfile
import time
from pathlib import Path

from _timing import duration, race, report
from hassil import Intents, recognize
from home_assistant_intents import get_intents

from pomelo_assistant.quick.router import Router
from pomelo_assistant.text.script import language_of
from pomelo_assistant.tools.outcome import Context

CASES = Path(__file__).parents[2] / "tests/quick/cases.tsv"
SHARED_INTENTS = """GetCurrentTime GetCurrentDate GetWeather StartTimer CancelTimer CancelAllTimers
TimerStatus SetVolume SetVolumeRelative MediaPause MediaUnpause MediaNext MediaPrevious
MediaPlayerMute MediaPlayerUnmute"""
KNOWN = {  # the programs that the cases speak of, with their categories
    "Firefox": "WebBrowser",
    "Terminal": "TerminalEmulator",
    "Text Editor": "TextEditor",
    "Files": "FileManager",
    "GIMP": "RasterGraphics",
    "VLC": "Player",
    "LibreOffice Writer": "WordProcessor",
}
FILE_TOOLS = ("_file", "_files", "_folder", "_item")
PROGRAMS = 500


def settle_in(home: Path) -> None:
    for name in [name for name in os.environ if name.startswith("XDG_") or name == "DISPLAY"]:
        del os.environ[name]
    os.environ.update(HOME=str(home), XDG_DATA_DIRS=str(home / "share"))
    for folder in ("share/applications", "文件", "桌面", "下載"):
        (home / folder).mkdir(parents=True)
    for name in ("合約.pdf", "日記.txt", "list.txt"):
        (home / "文件" / name).write_text("a line\n")
    for number, name in enumerate([*KNOWN, *(f"Tool {n}" for n in range(PROGRAMS - len(KNOWN)))]):
        entry = f"[Desktop Entry]\nType=Application\nName={name}\nExec=true\n"
        entry += f"Categories={KNOWN.get(name, 'Utility')};\n"
        (home / f"share/applications/program{number}.desktop").write_text(entry)


def hassil_for(language: str) -> Intents:
    source = get_intents(language.replace("_", "-"))
    shared = {f"Hass{name}" for name in SHARED_INTENTS.split()}
    source["intents"] = {name: data for name, data in source["intents"].items() if name in shared}
    source["lists"] |= {name: {"values": []} for name in ("name", "area", "floor")}
    return Intents.from_dict(source)


def compare(router: Router, what: str, language: str, texts: list[str]) -> None:
    intents = hassil_for(language)
    times = race(
        {
            "ours": lambda: [router.route(text) for text in texts],
            "hassil": lambda: [recognize(text, intents) for text in texts],
        }
    )
    ours, theirs = (seconds / len(texts) for seconds in times.values())
    report(f"Routing {what} in {language}", ours, "hassil", theirs, 2)


def timed(router: Router, text: str) -> float:
    start = time.perf_counter()
    router.route(text)
    return time.perf_counter() - start


def main() -> None:
    rows = [row.split("\t") for row in CASES.read_text("utf-8").splitlines()[1:]]
    texts = [text for text, _tool, _args in rows]
    # These have their paths checked on the disk, where hassil has nothing to look up.
    about_files = {text for text, tool, _args in rows if tool.endswith(FILE_TOOLS)}
    router = Router(Context())
    for language in ("zh_TW", "zh_CN", "en"):
        spoken = [text for text in texts if language_of(text) == language]
        compare(router, "any case", language, spoken)
        others = [text for text in spoken if text not in about_files]
        compare(router, "a case for no file tool", language, others)
    p99 = statistics.quantiles([timed(router, text) for text in texts * 5], n=100)[-1]
    verdict = "met" if p99 < 1e-3 else "MISSED"
    print(f"Routing, p99 with {PROGRAMS} programs: {duration(p99)} (target 1 ms, {verdict})")
    for size in (6, 60):
        text = "在日記最後加上" + "今天很好，" * (size * 1000 // 15)
        print(
            f"Routing {size} KB to append: {duration(min(timed(router, text) for _ in range(5)))}"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        settle_in(Path(folder))
        main()
