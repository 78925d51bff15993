"""What the pet does by itself, and who wins when others want something of it."""
