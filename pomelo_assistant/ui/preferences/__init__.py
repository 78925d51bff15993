"""The settings window. Its rows are made from the declarations in settings.py."""
