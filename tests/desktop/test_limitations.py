"""Each rule that takes the blame off the app, and the failures that it must leave alone."""

import pytest

from pinchpoint.devices import Failure, StackFrame, Thrown
from pinchpoint.findings.limitations import limitation_rule

APP = "example.app.Main"


def rule_name(failure):
    rule = limitation_rule(failure)
    return rule and rule.name


@pytest.mark.parametrize(
    ("button", "rule"),
    [
        ("Native", "native-library"),
        ("Driver", "missing-service"),
        ("Service", "missing-service"),
        ("SMS", "missing-service"),
        ("GPU", "gpu"),
        ("Keys", "keystore"),
        ("Internals", "core-library"),
        ("Loader", "dex-loader"),
        ("Plugin", "dex-loader"),
        ("Lens", "missing-service"),
        ("Codec", "missing-service"),
        ("Pulse", "missing-service"),
        ("PDF", "missing-service"),
        ("Setting", "missing-service"),
        ("Engine", "missing-service"),
        ("Weekday", "core-library"),
        ("Script", "core-library"),
        ("Index", "core-library"),
        ("Bad date", None),
        ("Too far", None),
        ("Own", None),
    ],
)
def test_a_failure_on_the_device_falls_under_its_rule(phone, button, rule):
    phone.launch(".Gaps")
    assert rule_name(phone.touch(button).failure) == rule


def test_an_unsigned_app_is_not_blamed_for_wanting_its_certificate(phone):
    phone.launch(".Facts")
    assert rule_name(phone.touch("Signer").failure) == "missing-framework"


def test_of_two_absent_things_the_one_that_was_needed_is_named(phone):
    phone.launch(".Gaps")
    assert phone.touch("Both").failure.causes[-1].message == "isms"


@pytest.mark.parametrize(
    ("exception", "classes", "rule"),
    [
        ("java.lang.VerifyError", [APP], "translation"),
        ("ANR", ["android.view.View"], "runtime-hang"),
        ("ANR", ["android.view.View", APP], None),
        ("java.lang.Error", ["org.robolectric.shadows.ShadowCamera", APP], "missing-framework"),
        ("java.lang.Error", ["org.robolectric.shadows.ShadowNativeBitmap", APP], None),
        ("java.lang.Error", [APP, "org.robolectric.shadows.ShadowCamera"], None),
    ],
)
def test_the_thrower_decides(exception, classes, rule):
    frames = tuple(StackFrame(name, "run") for name in classes)
    assert rule_name(Failure("crash", "main", (Thrown(exception, "", frames),))) == rule


@pytest.mark.parametrize(
    ("method", "rule"),
    [
        ("'java.lang.Object java.util.List.removeFirst()'", "core-library"),
        ("'java.lang.String android.view.View.removedLongAgo()'", None),
    ],
)
def test_only_a_method_that_the_jdk_lacks_is_excused(method, rule):
    missing = Thrown("java.lang.NoSuchMethodError", method, (StackFrame(APP, "run"),))
    assert rule_name(Failure("crash", "main", (missing,))) == rule


@pytest.mark.parametrize(
    ("called", "thrower", "rule"),
    [
        ("android.app.IUiModeManager.getNightMode()", "android.app.UiMode", "missing-service"),
        ("android.os.IBinder.isBinderAlive()", "android.app.UiMode", None),
        ("android.content.Intent.getAction()", "android.app.UiMode", None),
        ("android.app.IUiModeManager.getNightMode()", APP, None),
    ],
)
def test_android_calling_a_service_that_is_null_is_not_the_apps_fault(called, thrower, rule):
    message = f'Cannot invoke "{called}" because "this.mService" is null'
    null = Thrown("java.lang.NullPointerException", message, (StackFrame(thrower, "run"),))
    assert rule_name(Failure("crash", "main", (null,))) == rule
