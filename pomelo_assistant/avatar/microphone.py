"""The sign of a microphone, for the pet's badge and the bubble's button."""

import math

import cairo


def draw(context: cairo.Context, x: float, y: float, height: float) -> None:
    """Around that point, in the context's own colour."""
    context.save()
    context.translate(x, y)
    context.scale(height, height)
    context.set_line_cap(cairo.LINE_CAP_ROUND)
    context.set_line_width(0.36)
    context.move_to(0, -0.32)
    context.line_to(0, -0.04)
    context.stroke()
    context.set_line_width(0.1)
    context.arc(0, -0.03, 0.33, 0, math.pi)
    context.move_to(0, 0.3)
    context.line_to(0, 0.46)
    context.stroke()
    context.restore()
