"""The conversation: routes a sentence, runs its calls and gives the reply."""
