"""The named rules by which a failure is put down to our runtime instead of the app."""

import re
from collections.abc import Callable
from typing import NamedTuple

from pinchpoint.apk import App, is_library
from pinchpoint.apk.program import Program
from pinchpoint.devices import Failure, StackFrame, Thrown
from pinchpoint.findings.stacks import is_apps, is_ours

_TRANSLATION_FAULTS = frozenset(
    f"java.lang.{name}" for name in ("VerifyError", "ClassFormatError", "InstantiationError")
)
# These shadows do Android's own work, and throw what a phone would.
_FAITHFUL = ("org.robolectric.shadows.ShadowNative", "pinchpoint.desktop.AppSystem")
_ABSENT = ("java.lang.NoSuchMethodError", "java.lang.ClassNotFoundException")
_CORE_LIBRARY = re.compile(r"('\S+ )?(javax?|libcore|dalvik)\.")
# Android accepts these in regular expressions, date patterns and format strings.
_ANDROIDS_SYNTAX = re.compile(
    r"Unknown character property name|Illegal pattern character '[cbB]'"
    r"|Illegal format argument index = 0"
)
_NULL_SERVICE = re.compile(r'Cannot invoke "(com\.)?android\.[a-z.]+\.I(?!Binder)[A-Z]\w+\.')
_NO_SETTING = "android.provider.Settings$SettingNotFoundException"
_DEX_LOADER = re.compile(r"dalvik\.system\.\w*Dex")
_SECURITY = re.compile(r"Android(KeyStore|CAStore|OpenSSL)")
_STARTING = re.compile(r"Unable to (start|resume) activity")
_ON_A_PHONE_TOO = ("android.content.res.Resources$NotFoundException", "android.database.")


class Rule(NamedTuple):
    name: str
    explanation: str


def _nearest_frame_outside(root: Thrown, *packages: str) -> StackFrame | None:
    return next((f for f in root.frames if not f.class_name.startswith(packages)), None)


def _needs_native_code(root: Thrown) -> bool:
    return root.exception == "java.lang.UnsatisfiedLinkError"


def _is_translation_fault(root: Thrown) -> bool:
    untranslated = root.message.startswith("pinchpoint: untranslated method")
    return untranslated or root.exception in _TRANSLATION_FAULTS


def _is_thrown_by_runtime(root: Thrown) -> bool:
    """The nearest frame that is not the JDK's or Guava's belongs to a shadow or to us."""
    thrower = _nearest_frame_outside(root, "java.", "jdk.", "sun.", "com.google.common.")
    return (
        thrower is not None
        and is_ours(thrower)
        and not thrower.class_name.startswith(_FAITHFUL)
        and not root.exception.startswith(_ON_A_PHONE_TOO)
        and root.exception not in ("java.lang.OutOfMemoryError", "java.lang.StackOverflowError")
    )


def _hangs_outside_app(root: Thrown) -> bool:
    return root.exception == "ANR" and not any(map(is_apps, root.frames))


def _followed_a_missing_answer(root: Thrown) -> bool:
    """The device adds the first when the failing method had just been given one of its nulls."""
    if root.exception in ("pinchpoint.desktop.Unanswered", _NO_SETTING):
        return True
    return bool(_NULL_SERVICE.match(root.message)) and not any(map(is_apps, root.frames[:1]))


def _needs_dex_loader(root: Thrown) -> bool:
    """The app reached into its class loader, or had Dalvik open or list a DEX file."""
    thrower = _nearest_frame_outside(root, "java.")
    return "pinchpoint.desktop.AppClassLoader" in root.message or (
        thrower is not None and bool(_DEX_LOADER.match(thrower.class_name))
    )


def _needs_hardware_canvas(root: Thrown) -> bool:
    return root.message.startswith("Software rendering doesn't support")


def _needs_platform_security(root: Thrown) -> bool:
    return root.exception.startswith("java.security.") and bool(_SECURITY.search(root.message))


def _meets_other_core_library(root: Thrown) -> bool:
    """Android's core library has members that the JDK lacks, and opens others to reflection."""
    absent = root.exception in _ABSENT and bool(_CORE_LIBRARY.match(root.message))
    closed = root.exception == "java.lang.reflect.InaccessibleObjectException"
    return absent or closed or bool(_ANDROIDS_SYNTAX.match(root.message))


MISSING_EXTRAS = Rule("missing-extras", "the activity was started without the extras that it reads")
_RULES: dict[Rule, Callable[[Thrown], bool]] = {
    Rule(
        "missing-service",
        "the app got nothing from a system service or driver that the desktop device lacks",
    ): _followed_a_missing_answer,
    Rule("gpu", "the desktop device draws without a GPU"): _needs_hardware_canvas,
    Rule("keystore", "the desktop device has no Android key store"): _needs_platform_security,
    Rule("dex-loader", "the desktop device loads no DEX at run time"): _needs_dex_loader,
    Rule("core-library", "the JVM's core library is not Android's"): _meets_other_core_library,
    Rule("native-library", "the desktop device runs no native code"): _needs_native_code,
    Rule("translation", "a method could not be translated for the JVM"): _is_translation_fault,
    Rule("runtime-hang", "the main thread hung in no code of the app's"): _hangs_outside_app,
    Rule("missing-framework", "the desktop device lacks this part of Android"): (
        lambda root: root.exception != "ANR" and _is_thrown_by_runtime(root)
    ),
}


def limitation_rule(failure: Failure) -> Rule | None:
    """For a failure on the desktop device."""
    return next((rule for rule, matches in _RULES.items() if matches(failure.causes[-1])), None)


def lacks_extras(failure: Failure, app: App, activity: str) -> bool:
    """For a failure at launch: whether it lies in an inner activity that reads its intent."""
    if activity == app.launcher or failure.kind != "crash":
        return False
    program = Program(app)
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
