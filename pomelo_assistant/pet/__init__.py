"""The resident process: the window, its movement and the event loop."""
