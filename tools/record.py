"""Records the README's animation from the real program: record.py zh_TW|en OUT.gif"""

import subprocess
import sys
import threading
import time
from contextlib import ExitStack
from pathlib import Path

from PIL import Image, ImageGrab
from Xlib import Xatom

sys.path.append(str(Path(__file__).with_name("benchmarks")))
from _desktop import COMMAND, act, desktop, running, wait_for

from pomelo_assistant import places, settings_file
from pomelo_assistant.pet.instance import running_pet

SENTENCES = {
    "zh_TW": ("音量調到三十", "十分鐘後提醒我喝水", "一千二打八五折是多少"),
    "en": ("set the volume to thirty", "remind me in 10 minutes to stretch", "what's 15% of 80"),
}
WALLPAPER = 0xDCE8F2
FRAME = 0.1  # seconds
SOUND_SERVER = (
    "pulseaudio -n --exit-idle-time=-1 -L module-null-sink -L module-native-protocol-unix"
)


def xdotool(*arguments: str) -> None:
    subprocess.run(["xdotool", *arguments], check=True)


def perform(language: str) -> None:
    act("tween_to", position={"x": 380, "y": 379})
    time.sleep(3.5)
    xdotool("key", "super+shift+space")
    time.sleep(1)
    for sentence in SENTENCES[language]:
        xdotool("type", "--delay", "70" if sentence.isascii() else "260", sentence)
        time.sleep(0.4)
        xdotool("key", "Return")
        time.sleep(2.2)
    xdotool("key", "Escape")
    time.sleep(0.5)
    act("play_animation", animation="dance")
    time.sleep(3)


def film(performance: threading.Thread) -> list[Image.Image]:
    frames, start = [], time.monotonic()
    performance.start()
    while performance.is_alive():
        frames.append(ImageGrab.grab(xdisplay=""))
        time.sleep(max(0, start + len(frames) * FRAME - time.monotonic()))
    return frames


def save(frames: list[Image.Image], target: str) -> None:
    """With one palette for all, so that only what moves takes room."""
    width, height = frames[0].size
    samples = Image.new("RGB", (width, height * len(frames[::10])))
    for index, frame in enumerate(frames[::10]):
        samples.paste(frame, (0, index * height))
    palette = samples.quantize(128, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(target, save_all=True, append_images=rest, duration=FRAME * 1000, loop=0)


def record(language: str, target: str) -> None:
    with desktop("760x380") as (screen, _server), ExitStack() as stack:
        for key, value in {"region.lang": language, "assistant.wander": "0"}.items():
            settings_file.write(key, value)
        paper = screen.root.create_pixmap(1, 1, 24)
        paper.point(paper.create_gc(foreground=WALLPAPER), 0, 0)
        screen.root.change_property(screen.atom("_XROOTPMAP_ID"), Xatom.PIXMAP, 32, [paper.id])
        screen.display.sync()
        for command in (SOUND_SERVER, "xcompmgr"):
            stack.enter_context(running(*command.split(), stderr=subprocess.DEVNULL))
        xdotool("mousemove", "20", "20")
        stack.enter_context(running(COMMAND))
        wait_for(lambda: running_pet(screen) and places.companion_socket().exists())
        time.sleep(1)
        save(film(threading.Thread(target=perform, args=[language])), target)


if __name__ == "__main__":
    record(*sys.argv[1:]) if len(sys.argv) == 3 else sys.exit(__doc__)
