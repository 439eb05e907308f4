"""Each rule that takes the blame off the app, and the failures that it must leave alone."""

import pytest


def rule_name(failure):
    return failure.gap and failure.gap.rule


@pytest.mark.parametrize(
    ("button", "rule"),
    [
        ("Native", "native-library"),
        ("Driver", "missing-service"),
        ("Service", "missing-service"),
        ("Deep", "core-library"),
        ("Direct", "core-library"),
        ("Charset", "core-library"),
        ("Brace", None),
        ("Desktop", None),
        ("Loader", "dex-loader"),
        ("Plugin", "dex-loader"),
        ("Lens", "missing-service"),
        ("Codec", "missing-service"),
        ("Pulse", "missing-service"),
        ("PDF", "missing-service"),
        ("Setting", "missing-service"),
        ("Bad date", None),
        ("Too far", None),
        ("GPU", None),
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
    assert phone.touch("Both").failure.gap.detail == "android.media.CamcorderProfile.get"
