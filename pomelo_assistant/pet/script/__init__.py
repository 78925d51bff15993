"""Runs the behaviour script. Another process reads and checks it, and hands over a program."""
