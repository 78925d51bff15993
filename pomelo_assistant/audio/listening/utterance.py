"""The sound so far, and where the speech in it begins and ends."""

from pomelo_assistant.audio.listening import SECOND

LEAD_IN = SECOND // 2  # a detector is late, and misses a soft first sound
PAUSE = 0.32  # seconds without speech in which a last soft sound dies away
END = 0.8  # and after which nothing more is expected
LONGEST = 20


class Utterance:
    def __init__(self) -> None:
        self.sound = bytearray()
        self.spoken = 0.0  # seconds
        self.pause = 0.0  # since the last speech, once there has been some

    @property
    def seconds(self) -> float:
        return len(self.sound) / SECOND

    def add(self, frame: bytes, is_speech: bool) -> None:
        self.sound += frame
        if is_speech:
            self.spoken, self.pause = self.spoken + len(frame) / SECOND, 0
        elif self.spoken:
            self.pause += len(frame) / SECOND
        else:
            del self.sound[:-LEAD_IN]
