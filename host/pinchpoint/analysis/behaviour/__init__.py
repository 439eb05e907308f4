"""Reads what handlers do, by running them on abstract touches."""
