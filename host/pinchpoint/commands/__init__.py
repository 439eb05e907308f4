"""What each command does. The function named after a command is its public Python API."""
