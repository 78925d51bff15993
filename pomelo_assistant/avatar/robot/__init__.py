"""What only the robot has: its mesh, its materials and the face on its screen."""
