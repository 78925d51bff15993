"""`--say`: speaks a text, or saves it as a WAV file."""

from contextlib import closing
from pathlib import Path
from queue import SimpleQueue

import numpy as np

from pomelo_assistant.audio.speaking.engines import Engines
from pomelo_assistant.audio.speaking.phrasing import phrases
from pomelo_assistant.audio.speaking.sound import Sound
from pomelo_assistant.audio.speaking.speaker import Speaker, Utterance
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import Language, _
from pomelo_assistant.os_errors import cause_of
from pomelo_assistant.storage import save_output
from pomelo_assistant.text.script import language_of

LONGEST = 20_000  # characters: well over a quarter of an hour


def say(text: str, output: str | None) -> None:
    if len(text := text.strip()) > LONGEST:
        raise Failure(_("I can say up to {count} characters at a time.").format(count=LONGEST))
    written_in = language_of(text)
    if not any(phrases(text, written_in)):
        raise Failure(_("There are no words to say in that."))
    if output is None:
        _aloud(text, written_in)
    else:
        _save(text, written_in, Path(output))


def _aloud(text: str, written_in: Language) -> None:
    ended: SimpleQueue[Utterance] = SimpleQueue()
    with closing(Speaker()) as speaker:
        speaker.say(text, written_in, ended.put)
        if trouble := ended.get().trouble:
            raise Failure(trouble)


def _save(text: str, written_in: Language, path: Path) -> None:
    with closing(Engines()) as engines:
        sounds = [engines.sound(phrase) for phrase in phrases(text, written_in)]
    whole = Sound(np.concatenate([sound.samples for sound in sounds]), sounds[0].rate)
    try:
        save_output(path, whole.wav())
    except OSError as error:
        message = _("{path} can't be used: {cause}.")
        raise Failure(message.format(path=path, cause=cause_of(error))) from error
