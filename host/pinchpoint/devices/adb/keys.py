"""Android's key codes."""

UNKNOWN = 0
HOME = 3
BACK = 4
MENU = 82
WAKE_UP = 224
