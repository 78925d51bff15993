"""The measures that the robot's mesh shares with its poses and its face, in units of `size`."""

ANKLE = 0.05  # above the ground
LEG = 0.135  # from hip to ankle, with the knee half way
SCREEN_WIDTH = 0.565
SCREEN_HEIGHT = 0.38
