"""Waits for Pomi's name. It keeps no sound, and can recognise nothing else."""

import time

from pomelo_assistant.audio import own_voice
from pomelo_assistant.audio.listening import microphone, parts
from pomelo_assistant.audio.listening.process import tell
from pomelo_assistant.audio.listening.sherpa import Spotter
from pomelo_assistant.failure import Failure

# In the model's tokens: pinyin initials and finals, and ARPAbet for English.
KEYWORDS = """\
x iǎo y òu x iǎo y òu @小柚小柚
HH EY1 P OW1 M IY0 @Hey_Pomi
HH EY1 P AA1 M IY0 @Hey_Pomi
"""


def main() -> None:
    try:
        parts.installed("wake-word")
    except Failure as failure:  # the switch comes before the download, so wait for that
        tell("lacking", str(failure))
        while parts.lacking("wake-word"):
            time.sleep(2)
    spotter = Spotter(KEYWORDS)
    with microphone.recording(latency=0.16, echo=own_voice.ECHO_SECONDS) as frames:
        tell("opened")
        for frame in frames:
            if keyword := spotter.spot(frame):
                tell("woken", keyword)
