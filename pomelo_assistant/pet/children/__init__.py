"""The processes that do what would slow the pet or stay in its memory, and its end of each."""
