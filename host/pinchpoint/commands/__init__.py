"""What each command does, as a plain function. `pinchpoint` exports the public ones."""
