"""The small native libraries of androidx, for which the device has Java."""

import pytest


@pytest.mark.parametrize(
    ("button", "notes"),
    [
        ("Counter", ["2", "2", "0"]),
        ("Conic", ["100:100"] * 8),
        ("Segments", ["0:1", "1:1", "1:9", "1:5", "5:0", "0:20", "1:20"]),
        ("SQLite", ["false", "true", "word", "ROW", "3"]),
    ],
)
def test_a_library_loads_and_its_methods_work(phone, button, notes):
    phone.launch(".Libraries")
    phone.touch(button)
    assert phone.notes == notes
