"""One run: a strategy, its driver, and the observers that judge and record what it does.

The command line imports `status` from here for every command, so this file imports nothing.
"""
