"""The running app in a browser. See docs/inspect.md."""
