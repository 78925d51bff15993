"""Has the best engine at hand make each phrase: Piper, then espeak-ng, then Speech Dispatcher."""

import wave
from pathlib import Path

from pomelo_assistant.audio.speaking.choice import has_espeak, no_voice, piper_files
from pomelo_assistant.audio.speaking.phrasing import Phrase
from pomelo_assistant.audio.speaking.piper import Piper
from pomelo_assistant.audio.speaking.playback import Clip
from pomelo_assistant.audio.speaking.sound import Manner, Sound
from pomelo_assistant.audio.speaking.system_voices import Dispatcher, Espeak
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _

MOST_LOADED = 2  # Pipers, as each holds a voice in memory


class Engines:
    """Keeps what it starts. For one thread, which must outlive it; any other may `close` it."""

    def __init__(self) -> None:
        self._pipers: dict[tuple[Path, Path, Manner], Piper] = {}  # the last used is the last
        self._dispatchers: dict[tuple[str, Manner], Dispatcher | None] = {}

    def load(self, language: str) -> Piper | None:
        """Returns at once, while Piper loads."""
        if not (files := piper_files(language)):
            return None
        key = (*files, Manner.chosen())
        piper = self._pipers.pop(key, None)
        if piper and not piper.alive:
            piper.close()
        self._pipers[key] = piper = piper if piper and piper.alive else Piper(*key, language)
        for old in list(self._pipers)[:-MOST_LOADED]:
            self._pipers.pop(old).close()
        return piper

    def sound(self, phrase: Phrase) -> Sound:
        words, language = phrase
        try:
            if piper := self.load(language):
                return piper.make(words)
            if has_espeak(language):
                return Espeak(language, Manner.chosen()).make(words)
        except (OSError, EOFError, wave.Error) as fault:
            raise Failure(_("The speech engine gave me no sound that I can use.")) from fault
        raise no_voice(language)

    def clip(self, phrase: Phrase) -> Clip:
        words, language = phrase
        if not (piper_files(language) or has_espeak(language)):
            key = (language, Manner.chosen())
            if key not in self._dispatchers:
                self._dispatchers[key] = Dispatcher.find(*key)
            if dispatcher := self._dispatchers[key]:
                return dispatcher.clip(words)
        return Clip.of(self.sound(phrase))

    def close(self) -> None:
        for piper in list(self._pipers.values()):
            piper.close()
