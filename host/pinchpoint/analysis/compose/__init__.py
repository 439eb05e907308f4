"""Finds the gestures that an app gives its Compose nodes, whether or not R8 has renamed Compose."""
