"""The measures that the robot's mesh shares with its poses and its face, in units of `size`."""

ANKLE = 0.06  # above the ground
LEG = 0.125  # from hip to ankle, with the knee half way
SCREEN_WIDTH = 0.55
SCREEN_HEIGHT = 0.385
