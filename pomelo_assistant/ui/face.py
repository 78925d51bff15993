"""The pet's face and sounds during a conversation."""

from pomelo_assistant.companion.client import Connection


class Face:
    def __init__(self, pet: Connection) -> None:
        self.ending = ""  # "done" or "sorry", to be shown once the last word is out
        self._pet = pet
        self._shown = "off"

    def make(self, face: str) -> None:
        if face != self._shown:
            self._shown = face
            self._pet.act("attend", state=face)

    def forget(self) -> None:
        """The pet changes it too, when it is summoned."""
        self._shown = ""

    def rest(self, answered: bool) -> None:
        """Nothing is being said, and nothing is taking long."""
        if self.ending and answered:
            self._pet.act("play_sound", sound="done" if self.ending == "done" else "error")
            self.make(self.ending)
            self.ending = ""
        elif self._shown not in ("done", "sorry"):  # the pet ends those itself
            self.make("listening")
