"""The Voice page's own rows, each in a process of its own as GTK wants."""

import json
import subprocess
import sys

PROGRAM = """
import json
from pomelo_assistant import settings
from pomelo_assistant.ui.preferences import extras
from pomelo_assistant.ui.preferences.voice import VoiceTrial
from gi.repository import Gtk

class Pet:
    def act(self, _action, shapes):
        mouth.append(shapes)

def inside(widget):
    if widget.get_visible():
        yield widget
        for child in widget.get_children() if isinstance(widget, Gtk.Container) else ():
            yield from inside(child)

def click(row):
    row.show_all()
    for button in [widget for widget in inside(row) if isinstance(widget, Gtk.Button)]:
        button.clicked()
        while button.get_label() == "Stop":
            Gtk.main_iteration()
    return " | ".join(w.get_text() for w in inside(row) if isinstance(w, Gtk.Label))

mouth, downloads = [], []
needed = extras.needed_parts(downloads.extend)[settings.SPEAK]
needed.refresh()
print(json.dumps([click(needed.widget), downloads, click(VoiceTrial(Pet()).widget), mouth]))
"""


def click_both_rows():
    return json.loads(subprocess.check_output([sys.executable, "-c", PROGRAM], timeout=60))


def test_the_licence_stands_beside_the_download_and_the_trial_says_what_is_wrong(bare_screen):
    offer, downloads, trial, _mouth = click_both_rows()
    assert "English voice · 64 MB · Public domain" in offer and "Download (90 MB)" in offer
    assert downloads == ["piper", "voice-en"]
    assert "no sound server" in trial


def test_the_voice_can_be_tried_while_speech_is_off(bare_screen, piper, null_sink):
    recording = null_sink.record()
    offer, downloads, _trial, mouth = click_both_rows()
    assert (offer, downloads) == ("Piper's English voice is ready.", [])
    assert len(recording.sound) > 16_000 and "2" in mouth[0]
