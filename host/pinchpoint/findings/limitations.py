"""What each of the device's gaps means for the user. The device says which one it met."""

import re

from pinchpoint.apk import is_library
from pinchpoint.apk.program import Program
from pinchpoint.devices import Failure, FailureKind
from pinchpoint.oracles.stacks import is_apps

MISSING_EXTRAS = "missing-extras"
DEVICE_FAILURE = "device-failure"

_STARTING = re.compile(r"Unable to (start|resume) activity")
_EXPLANATIONS = {
    "missing-service": "the desktop device lacks a system service or driver that the app needs",
    "missing-framework": "the desktop device lacks a part of Android",
    "play-services": "the desktop device has no Google Play services",
    "hardware": "the desktop device's cameras and sensors give no data",
    "gpu": "the desktop device has no GPU",
    "web-content": "the desktop device shows no web content",
    "network": "the app was not allowed to use the network",
    "dex-loader": "the desktop device loads no DEX at run time",
    "core-library": "the JVM's core library is not Android's",
    "native-library": "the desktop device runs no native code",
    "translation": "a method could not be translated for the JVM",
    "runtime-hang": "the main thread hung in no code of the app's",
    MISSING_EXTRAS: "the activity was started without the extras that it reads",
}
_REMEDIES = {
    "network": "give --allow-network if you trust the app",
    MISSING_EXTRAS: "start at an activity that leads to this one",
    DEVICE_FAILURE: "run again, and report it if it recurs",
}


def explanation_of(rule: str) -> str:
    return _EXPLANATIONS.get(rule, _EXPLANATIONS["missing-framework"])


def remedy_for(rule: str) -> str:
    return _REMEDIES.get(rule, "test it on a phone with --device")


def lacks_extras(failure: Failure, program: Program, activity: str) -> bool:
    """For a failure as an inner activity is started: whether that activity reads its intent."""
    if failure.kind != FailureKind.CRASH:
        return False
    classes = set(program.lineage(activity))
    in_activity = any(_STARTING.match(cause.message) for cause in failure.causes) or any(
        frame.class_name.partition("$")[0] in classes
        for cause in failure.causes
        for frame in cause.frames
        if is_apps(frame)
    )
    readers = (place.method.ref.owner for place in program.calls_named("getIntent"))
    on_stack = {frame.class_name for cause in failure.causes for frame in cause.frames}
    return in_activity and any(
        not is_library(name) and (name in on_stack or name.partition("$")[0] in classes)
        for name in readers
    )
