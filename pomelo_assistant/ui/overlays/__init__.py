"""The windows that agents and the script show beside the pet, each in a process of its own."""
