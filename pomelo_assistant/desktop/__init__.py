"""X11, applications, sound and D-Bus services: what the tools and the pet stand on."""
