"""Pomi, a small 3D robot that walks on a Linux desktop and does what you ask, offline."""

__version__ = "1.0.0"
