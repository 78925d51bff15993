"""Text made comparable: one form for every way of writing the same thing."""
