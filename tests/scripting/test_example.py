"""The example runs with the suite, on the real desktop device."""

from examples.test_photo_viewer import *  # noqa: F403
