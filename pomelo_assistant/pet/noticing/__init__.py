"""What reaches the pet: X events, the user's hand, keys and voice, files and buses."""
