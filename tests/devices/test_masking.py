"""Secrets in text, in the forms that apps give them."""

import base64
import html
import json
import logging
import re
from functools import reduce
from urllib.parse import quote, quote_plus

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pinchpoint.devices import (
    DeviceInfo,
    Failure,
    Hooks,
    LogEntry,
    Outcome,
    Screen,
    Thrown,
    View,
    Window,
)
from pinchpoint.devices.masking import Mask
from pinchpoint.devices.redacting import Redacting, masked
from pinchpoint.errors import DeviceError
from pinchpoint.explore import ViewRef, find, state_of
from pinchpoint.gestures import Rect
from tests.support.gestures import PHONE

seeded = settings(max_examples=400, derandomize=True, deadline=None, database=None)

SECRET = 'Zq9/x "é&<+%41😀k'
CASES = [str, str.upper, str.lower, str.swapcase]
ESCAPES = [
    quote,
    quote_plus,
    lambda text: re.sub("%..", lambda escape: escape[0].lower(), quote(text, safe="")),
    lambda text: "".join(quote(c, safe="") if n % 2 or c == "%" else c for n, c in enumerate(text)),
    lambda text: json.dumps(text)[1:-1],
    lambda text: json.dumps(text, ensure_ascii=False)[1:-1].replace("/", r"\/"),
    html.escape,
    lambda text: "".join(f"&#{ord(char)};" for char in text),
]
BLOCKS = [
    lambda data: base64.b64encode(data).decode(),
    lambda data: base64.urlsafe_b64encode(data).decode().rstrip("="),
    lambda data: base64.encodebytes(data).decode().strip().replace("\n", "\r\n"),
    lambda data: data.hex(),
    lambda data: data.hex(":").upper(),
]
inside = st.text("abXY019 /\\\"'&<>%+=@.-_éß€😀", min_size=4, max_size=30)
secrets = inside.map(lambda text: f"Q{text}z")
blocks = st.builds(
    lambda encode, before: lambda text: encode(f"{'u' * before}:{text}".encode()),
    st.sampled_from(BLOCKS),
    st.integers(0, 60),
)
layers = st.lists(st.sampled_from(ESCAPES) | blocks, max_size=2)


@seeded
@given(secrets, st.sampled_from(CASES), layers)
def test_nothing_of_any_form_is_left_and_the_text_around_it_is(secret, case, layers):
    form = reduce(lambda text, encode: encode(text), layers, case(secret))
    assert Mask([secret])(f"got ({form}) back") == "got (***) back"


@seeded
@given(secrets, st.sampled_from([str, *ESCAPES]) | blocks, st.sampled_from([120, 4000]), st.data())
def test_nothing_is_left_of_a_form_that_the_agent_cut_short(secret, encode, limit, data):
    form = encode(secret).encode("utf-16-le")
    units = data.draw(st.integers(1, min(len(form) // 2, 110)))
    start = form[: 2 * units].decode("utf-16-le", "replace").replace("\ufffd", "?")
    left = Mask([secret])("~" * (limit - units) + start).strip("~*")
    # Of a block, only what encodes the text before the secret may stay.
    assert not left or (encode(secret).startswith(left) and encode("#" * 99).startswith(left[:-3]))


@pytest.mark.parametrize(
    ("secret", "text", "shown"),
    [
        ("password123", "password", "password"),
        ("password123", "Enter your password", "Enter your password"),
        ("test", "the latest news", "the *** news"),
        ("Tr0ub4dor", "key Tr0ub…", "key ***…"),
        ("Tr0ub4dor\n", "key [T, r, 0, u, b, 4, d, o, r]", "key [***]"),
        ("4111111111111111", "card 4111 1111 1111 1111.", "card ***."),
        ("one, , two...three", "(one, , two...three)", "(***)"),
        ("Q0000<<<<<<<<<ß%z", "~" * 80 + "Q0000" + "%3C" * 9 + "%C3%9F%2", "~" * 80 + "***"),
        ("a-b-a", "a-b-a-b-a", "***"),
    ],
)
def test_masking_neither_shows_nor_betrays_a_part(secret, text, shown):
    assert Mask([secret])(text) == shown


class Answering:
    def __init__(self, answer, name="desktop"):
        self.answer, self.name = answer, name

    async def describe(self):
        return DeviceInfo(self.name, Hooks.OFF, 35, PHONE, pictures_app_only=self.name == "desktop")

    async def observe(self, *_):
        if isinstance(self.answer, Exception):
            raise self.answer
        return self.answer

    enter_text = observe

    async def screenshot(self, small=False):
        return b"picture"


def showing(**view):
    box = Rect(0, 0, 9, 9)
    views = (View(-1, "a.Row", box, clickable=True), View(0, "a.Label", box, **view))
    return Outcome(Screen("a.Main", (Window("activity", views),)))


async def test_names_are_matched_against_what_the_app_shows_which_cannot_be_written():
    outcome = await Redacting(Answering(showing(text=f"I am {SECRET}")), [SECRET]).observe()
    widgets = state_of(outcome.screen).widgets
    assert widgets[0].ref.label == "I am ***"
    assert widgets[0].is_named(f"i am {SECRET}")
    assert find(ViewRef("a.Row", label=f"I am {SECRET}"), widgets) is widgets[0]
    assert "Zq9" not in repr(widgets)
    with pytest.raises(TypeError):
        msgspec.json.encode(outcome)


async def test_names_from_the_code_stay_and_a_field_of_a_later_version_is_masked():
    class Later(Outcome, frozen=True):
        notes: dict[str, tuple[str, ...]] = {}  # noqa: RUF012

    screen = showing(resource_id="label", input_type="password").screen
    answer = Later(screen, notes={"log": ("a label",)})
    outcome = await Redacting(Answering(answer), ["label", "password"]).observe()
    assert outcome == Later(screen, notes={"log": ("a ***",)})


@pytest.mark.parametrize(
    "messages",
    [
        ["x" * 3995 + SECRET[:5], SECRET[5:] + " was sent"],
        [SECRET[:3], SECRET[3:9], SECRET[9:]],
        base64.encodebytes(("u" * 50 + SECRET).encode()).decode().splitlines(),
    ],
)
async def test_a_secret_that_a_logger_cut_into_entries_is_masked(messages):
    other = LogEntry(tag="Other", message="stays")
    answer = Outcome(log=(*(LogEntry(tag="Http", message=each) for each in messages), other))
    joined, last = (await Redacting(Answering(answer), [SECRET]).observe()).log
    assert joined.message in ("***", "*** was sent")
    assert last == other


async def test_errors_logs_and_monkeys_reports_are_masked(caplog):
    with pytest.raises(DeviceError, match=r"^no \*\*\*$") as raised:
        await Redacting(Answering(DeviceError(f"no {quote(SECRET)}")), [SECRET]).observe()
    assert raised.value.__context__ is None
    with caplog.at_level(logging.DEBUG):
        logging.getLogger("pinchpoint.devices.desktop.jvm").debug("said %s", SECRET)
    assert caplog.messages == ["said ***"]
    assert masked(Failure("crash", SECRET, (Thrown("a.Oops", SECRET),))) == Failure(
        "crash", "***", (Thrown("a.Oops", "***"),)
    )


@pytest.mark.parametrize(
    ("view", "name", "hurried", "pictured"),
    [
        ({"text": SECRET, "input_type": "password"}, "desktop", False, True),
        ({"text": SECRET, "input_type": "password", "virtual": True}, "desktop", False, False),
        ({"text": SECRET[:6], "input_type": "text"}, "desktop", False, False),
        ({"text": "Inbox"}, "desktop", True, False),
        ({"text": "Inbox"}, "emulator-5554", False, False),
    ],
)
async def test_a_picture_is_taken_only_where_no_secret_can_be_in_it(view, name, hurried, pictured):
    device = Redacting(Answering(showing(**view), name), [SECRET])
    await device.enter_text(SECRET, False)
    assert "Zq9" not in repr(await device.observe(0, hurried))
    assert bool(await device.screenshot()) == pictured


@pytest.mark.parametrize(
    ("before", "after", "kept"),
    [
        ({"text": "A"}, {"text": "B"}, True),
        ({"text": SECRET}, {"text": "B"}, False),
        ({"text": "A"}, {"text": SECRET}, False),
        ({"text": "A"}, {"text": "••••", "input_type": "password"}, False),
    ],
)
async def test_glimpses_are_dropped_if_a_secret_may_have_been_in_sight(before, after, kept):
    answers = iter(showing(**each) for each in (before, after))

    class Glimpsing:
        async def observe(self, wait_ms, hurried):
            return msgspec.structs.replace(next(answers), glimpses=(b"png",))

    device = Redacting(Glimpsing(), [SECRET])
    await device.observe()
    assert (await device.observe()).glimpses == (b"png",) * kept
