"""Pomi's sound effects, its voice and its ears."""
