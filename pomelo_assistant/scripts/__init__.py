"""Reads, checks and rewrites behaviour scripts. None of this is loaded into the pet."""
