"""From a VRM avatar or animation to the flat form that is drawn. See docs/avatars.md."""
