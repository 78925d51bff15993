"""How sizes, progress and parts are worded, in the terminal and in the panel alike."""


def size_text(size: float) -> str:
    """In decimal units, as file managers and the parts' makers give them."""
    if size >= 999_500_000:
        return f"{size / 1e9:.1f} GB"
    if size >= 999_500:
        return f"{size / 1e6:.{1 if size < 9_950_000 else 0}f} MB"
    return f"{size / 1e3:.0f} kB" if size >= 1000 else f"{size:.0f} B"
