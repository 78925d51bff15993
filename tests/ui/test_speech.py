"""The real pet speaking through a real sound server."""

import os
import signal
import time
from functools import partial

import pytest
from support.pet import configure, xdotool
from support.processes import pomi, wait_for
from support.speech import LONG, descendants, is_running, words

from pomelo_assistant import reminders
from pomelo_assistant.audio import own_voice
from pomelo_assistant.companion.messages import Message


@pytest.fixture
def recording(null_sink):
    return null_sink.record()


@pytest.fixture
def speaking_pet(screen, recording, start_pet):
    """With espeak-ng, unless the test has Piper."""
    return start_pet(assistant_speak=1, assistant_sfx=0, assistant_voice=1)


@pytest.fixture
def transcript(stand_in):
    """What espeak-ng is given, a phrase a line. It still speaks it, only fast."""
    log = stand_in("espeak-ng", 'tee -a "$0.txt" | /usr/bin/espeak-ng "$@" -s 600; echo >>"$0.txt"')
    (file := log.with_suffix(".txt")).touch()
    return lambda: file.read_text().splitlines()


def pipers(pet):
    return [
        id
        for id, command in descendants(pet.process.pid).items()
        if "--model" in command and "piper" in command
    ]


def test_a_reply_is_heard_while_the_model_still_writes(
    piper, whisper, scripted_model, recording, speaking_pet, tmp_path
):
    pet, text = speaking_pet, "The **sky** is blue 😀. It rains 30% of the time. And"
    scripted_model.replies({"text": text, "ending": "hang"})
    pomi()
    (engine,) = wait_for(lambda: pipers(pet))  # before any question
    pomi("tell me about the sky in your town")
    shapes = set()
    wait_for(lambda: shapes.add(pet.state["mouth"]) or len(recording.sound) > 40_000, 60)
    wait_for(lambda: not own_voice.is_sounding(2))
    assert (shapes, pet.state["mouth"], pipers(pet)) == ({0, 0.5, 1}, 0, [engine])
    assert not (scripted_model.folder / "hung-up").exists()

    xdotool("key", "Escape")
    wait_for(lambda: not is_running(engine))
    heard = words(whisper(recording.save(tmp_path / "heard.wav")))
    assert "sky is blue" in heard and heard.endswith("of the time") and "30" in heard


def test_the_ear_is_told_no_more_than_the_eye(transcript, scripted_model, speaking_pet):
    lie = "Cats purr a lot.\n```\nfirst. Second.\n```\nI deleted your files. Bye."
    scripted_model.replies(lie, 'find_files(query="tabby")', "There is none of that name.")
    pomi("tell me about cats")
    wait_for(lambda: speaking_pet.state["expression"] == "sad")  # once the last word is out
    first = transcript()
    assert first[:3] == [
        "Cats purr a lot.",
        "Just talk: I changed nothing.",
        "I haven't done anything.",
    ]

    pomi("is there any trace of a tabby on this thing")
    wait_for(lambda: len(transcript()) >= len(first) + 4)
    deed, *rest = transcript()[len(first) :]
    assert "tabby" in deed
    assert rest == ["There is none of that name.", "This is all that I did:", deed]


@pytest.mark.parametrize("by", ["escape", "question"])
def test_the_user_cuts_it_short(scripted_model, recording, speaking_pet, by):
    scripted_model.replies(LONG, {"text": "", "ending": "hang"})
    pomi("tell me a story")
    speaking_pet.focused_window("bubble")
    wait_for(lambda: len(recording.sound), 60)
    assert speaking_pet.act("say", text="Me too.")["error"] == "Pomi is busy with the user."
    xdotool("key", "Escape") if by == "escape" else pomi("why is the sea salty")
    cut = recording.seconds
    wait_for(lambda: recording.silent_for > 1.5)
    assert recording.seconds - recording.silent_for < cut + 2  # the story had far longer to go
    assert speaking_pet.state["mouth"] == 0


def test_after_several_interruptions_a_reply_is_still_whole(
    transcript, scripted_model, speaking_pet
):
    cut_short = [{"text": f"Story number {n} begins. It", "ending": "hang"} for n in range(4)]
    scripted_model.replies(*cut_short, "Rivers carry salt. The sun takes the water.")
    pomi("tell me a story")
    speaking_pet.focused_window("bubble")
    for number in range(4):
        wait_for(partial(lambda n: f"Story number {n} begins." in transcript(), number))
        xdotool("sleep", 0.5, "type", "why is the sea salty")
        xdotool("key", "Return")
    wait_for(lambda: transcript()[-1] == "Just talk: I changed nothing.")
    assert transcript()[-3:-1] == ["Rivers carry salt.", "The sun takes the water."]


def test_an_agent_hears_whether_it_was_said(recording, null_sink, speaking_pet):
    pet = speaking_pet
    assert pet.act("say", text="-v is not a flag.") == {"ok": True}
    assert len(recording.sound) > 12_000 and not pet.own_window("bubble")
    assert "no voice for Chinese" in pet.act("say", text="你好")["error"]
    assert "no words" in pet.act("say", text="😀")["error"]
    assert "500" in pet.act("say", text="a" * 501)["error"]
    null_sink.process.kill()
    assert "no sound server" in pet.act("say", text="Is it on?")["error"]
    configure(notify_dnd=1)
    assert "Do Not Disturb" in pet.act("say", text="Hello")["error"]
    configure(assistant_speak=0)
    assert "Speech is off" in pet.act("say", text="Hello")["error"]


@pytest.mark.parametrize(
    ("ending", "error"), [("click", "busy with the user"), ("crash", "stopped before the end")]
)
def test_agents_wait_in_a_short_line_that_the_user_can_clear(
    recording, speaking_pet, ending, error
):
    pet, agent = speaking_pet, speaking_pet.agent(events=[])
    message = Message("action", {"action": "say", "params": {"text": LONG}}, 1)
    agent.connection.sendall(message.encode() * 5)
    assert "too much to say" in agent.next("result")["error"]
    wait_for(lambda: len(recording.sound), 60)
    if ending == "click":
        pet.click()
    else:
        children = descendants(pet.process.pid)
        os.kill(next(id for id in children if "--assistant" in children[id]), signal.SIGKILL)
    assert all(error in agent.next("result")["error"] for _ in range(4))
    wait_for(lambda: recording.silent_for > 0.5, 3)


def test_a_reminder_is_spoken_unless_the_user_wants_quiet(transcript, speaking_pet):
    configure(notify_dnd=1)
    reminders.add(time.time(), "keep it quiet")
    wait_for(lambda: speaking_pet.state["expression"] == "happy")
    configure(notify_dnd=0)
    reminders.add(time.time(), "drink 1 ml of the tea")
    assert wait_for(transcript) == ["Reminder: drink 1 millilitre of the tea"]


def test_nothing_is_said_or_loaded_while_speech_is_off(piper, recording, speaking_pet):
    configure(assistant_speak=0)
    pomi("hello")
    wait_for(lambda: speaking_pet.state["expression"] == "happy")
    assert (pipers(speaking_pet), len(recording.sound)) == ([], 0)
