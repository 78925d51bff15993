"""The GTK windows."""
