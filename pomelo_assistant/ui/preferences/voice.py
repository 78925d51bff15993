"""The row that tries the voice."""

from pomelo_assistant.audio.speaking.speaker import Utterance
from pomelo_assistant.companion.client import Connection
from pomelo_assistant.i18n import _, language
from pomelo_assistant.ui.preferences.rows import button, column, label, line, say
from pomelo_assistant.ui.speech import Speech
from pomelo_assistant.ui.widgets import styled


class VoiceTrial:
    """Works while speech is off too, so that the user can hear it before they decide."""

    def __init__(self, pet: Connection) -> None:
        self._speech = Speech(pet, self._refresh)
        self._sample = _("Hi, I'm Pomi. This is how I sound.")
        self._problem = label("", "pomi-detail", "pomi-problem")
        self._button = button("", self._clicked)
        words = column(label(self._sample), self._problem, valign="center")
        self.widget = styled(line(words, self._button, spacing=16), "pomi-row")
        self.widget.connect("unmap", lambda _row: self._speech.close())
        self._refresh()

    def _clicked(self) -> None:
        if self._speech.busy:
            self._speech.stop()
        else:
            say(self._problem, "")
            self._speech.say(self._sample, language(), self._ended)
            self._refresh()

    def _ended(self, said: Utterance) -> None:
        say(self._problem, said.trouble)

    def _refresh(self) -> None:
        self._button.set_label(_("Stop") if self._speech.busy else _("Try the voice"))
