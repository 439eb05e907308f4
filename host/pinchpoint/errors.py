"""The failures that reach users. Each message is one line: the cause, then the remedy."""


class PinchpointError(Exception):
    """The work could not be completed."""


class InputError(PinchpointError):
    """The user's file or option cannot be used."""


class SetupError(PinchpointError):
    """Something that Pinchpoint needs is missing from this machine."""


class DeviceError(PinchpointError):
    """The device or the agent failed. The app is not to blame."""


class HooksError(DeviceError):
    """Frida cannot hook this runtime."""
