"""`--transcribe`: prints what Pomi would take a recording to say."""

from pathlib import Path

from pomelo_assistant.assistant.conversation import Conversation
from pomelo_assistant.audio.listening.transcription import transcribe
from pomelo_assistant.prompting import printable


def print_words(path: str) -> None:
    conversation = Conversation(confirm=lambda _question: False)
    for words in transcribe(Path(path)):
        print(printable(conversation.meant(words)), flush=True)
