"""What Pomi looks like: mesh, skins, poses and painting."""
