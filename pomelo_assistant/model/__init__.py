"""The local language model: its server, and what is said to it."""
