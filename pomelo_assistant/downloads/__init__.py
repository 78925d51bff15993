"""The download manager: pinned parts, fetched with consent, checked, and installed whole."""
