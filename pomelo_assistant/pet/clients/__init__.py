"""Who is on the pet's socket, and what each is told. `actions` has what they can ask for."""
