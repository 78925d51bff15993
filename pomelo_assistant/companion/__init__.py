"""The messages with which a mind drives the pet, and the socket they travel on."""
