"""Turning speech into text. Sound and engines stay in processes of their own: see __main__.py."""

RATE = 16000  # samples a second, everywhere in this package
SECOND = RATE * 4  # bytes: sound is passed around as mono 32-bit floats
FRAME = 512 * 4  # bytes, the step in which speech is detected
