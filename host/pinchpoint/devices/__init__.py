"""The Device protocol and its plain data. Each kind of device is a module of its own."""

from pinchpoint.devices.messages import (
    DeviceInfo,
    Failure,
    FedDetector,
    Handler,
    Hit,
    Hooks,
    Input,
    Key,
    Outcome,
    Roll,
    Screen,
    StackFrame,
    Thrown,
    View,
    Window,
)
from pinchpoint.devices.protocol import Device

__all__ = [
    "Device",
    "DeviceInfo",
    "Failure",
    "FedDetector",
    "Handler",
    "Hit",
    "Hooks",
    "Input",
    "Key",
    "Outcome",
    "Roll",
    "Screen",
    "StackFrame",
    "Thrown",
    "View",
    "Window",
]
