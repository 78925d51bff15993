"""What shows the body: its window, its pictures and the avatar that it wears."""
