"""Keeps secrets that were typed into an app from coming back out of it."""

import logging
from collections.abc import Awaitable, Callable, Collection, Iterable, Iterator
from functools import cached_property
from itertools import groupby
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from pinchpoint.apk import App
from pinchpoint.apk.strings import strings_of
from pinchpoint.devices.masking import MASK, Mask
from pinchpoint.devices.messages import (
    DeviceInfo,
    Input,
    Intent,
    Key,
    LogEntry,
    Outcome,
    Screen,
    View,
)
from pinchpoint.devices.protocol import Device
from pinchpoint.errors import DeviceError
from pinchpoint.gestures import Timeline

T = TypeVar("T")

# These come from the APK or from us, so they hold no secret, and masking them would break what is
# matched by them. Every other string of an outcome is masked.
_NAMES = frozenset(
    {"activity", "owner", "superclasses", "class_name", "resource_id", "input_type", "handlers"}
    | {"kind", "listener", "method", "handler_class", "view_class", "exception", "file", "rule"}
    | {"level", "receiver_class", "caller", "more"}
)
_SHORTEST_PART = 4


class _Sealed:
    """Holds a view where neither `repr` nor an encoder can get at it."""

    __slots__ = ("view",)

    def __init__(self, view: View) -> None:
        self.view = view

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Sealed) and other.view == self.view

    def __hash__(self) -> int:
        return hash(self.view)


class _MaskedView(View, frozen=True, kw_only=True):
    shown: _Sealed


def unmasked(view: View) -> View:
    """The view as the app shows it. Match names against this, and never write it anywhere."""
    return view.shown.view if isinstance(view, _MaskedView) else view


class Redacting:
    """A device whose labels, messages and logs have the secrets masked, and that pictures none."""

    def __init__(self, device: Device, secrets: Collection[str], app: App | None = None) -> None:
        self._device = device
        self._app = app
        self._secrets = frozenset(secrets)
        self._mask = Mask(secrets)
        self._mask_all_but_words = Mask([each for each in secrets if not each.isalpha()])
        self._typed: set[str] = set()
        self._own_labels: set[str] = set()
        self._may_picture = False
        _IN_USE.add(secrets)

    async def describe(self) -> DeviceInfo:
        return await self._device.describe()

    async def launch(
        self,
        activity: str,
        hurried: bool = False,
        intent: Intent | None = None,
        checkpoint: int = 0,
    ) -> Outcome:
        launch = self._device.launch(activity, hurried, intent, checkpoint)
        return await self._masked(launch, hurried)

    async def observe(self, wait_ms: int = 0, hurried: bool = False) -> Outcome:
        return await self._masked(self._device.observe(wait_ms, hurried), hurried)

    async def perform(self, timeline: Timeline, hurried: bool = False) -> Outcome:
        return await self._masked(self._device.perform(timeline, hurried), hurried)

    async def enter_text(self, text: str, submit: bool) -> Outcome:
        if text in self._secrets:
            self._typed.add(text.casefold())
        return await self._masked(self._device.enter_text(text, submit))

    async def press(self, key: Key) -> Outcome:
        return await self._masked(self._device.press(key))

    async def send(self, input: Input) -> Outcome:
        return await self._masked(self._device.send(input))

    async def screenshot(self, small: bool = False) -> bytes:
        # A phone's picture has what the app cannot see: toasts, notifications and the keyboard.
        if not self._may_picture or (self._typed and not (await self.describe()).pictures_app_only):
            return b""
        return await self._with_masked_error(self._device.screenshot(small))

    async def _masked(self, call: Awaitable[Outcome], hurried: bool = False) -> Outcome:
        could_picture, self._may_picture = self._may_picture, False
        outcome = await self._with_masked_error(call)
        screen = outcome.screen
        # After a crash nothing tells what was drawn last, and in a hurry it is the screen before.
        is_read = bool(screen.windows) and not (outcome.failure or hurried)
        self._may_picture = is_read and not self._may_show_secret(screen)
        log = tuple(_rejoined(outcome.log, self._mask))
        is_safe = outcome.glimpses and could_picture and self._may_picture
        glimpses = outcome.glimpses if is_safe and not _has_password(screen) else ()
        screen = replace(screen, other_text=())
        outcome = replace(outcome, screen=screen, log=log, glimpses=glimpses)
        return _with_strings(outcome, self._mask, self._masked_view)

    async def _with_masked_error(self, call: Awaitable[T]) -> T:
        try:
            return await call
        except DeviceError as error:
            masked = type(error)(self._mask(str(error)))
        raise masked  # Out here it is not chained to the original.

    def _may_show_secret(self, screen: Screen) -> bool:
        if screen.has_unread_text or screen.dropped_views:
            return True
        views = [view for window in screen.windows for view in window.views]
        # The agent lists a password that is revealed as other text. Compose does not tell.
        legible = [each for each in views if each.input_type != "password" or each.virtual]
        labels = [view.text for view in views if not view.input_type] + [v.hint for v in views]
        return any(self._is_secret(view.text) for view in legible if view.input_type) or any(
            self._mask.is_in(text) and not self._is_own(text)
            for text in {*labels, *screen.other_text}
        )

    def _masked_view(self, view: View) -> View:
        masked = _with_fields(view, self._masked_label, self._masked_view)
        if view.input_type:
            text = MASK if self._is_start_of_secret(view.text) else self._mask(view.text)
            masked = replace(masked, text=text)
        return view if masked == view else _MaskedView(**asdict(masked), shown=_Sealed(view))

    def _masked_label(self, text: str) -> str:
        masked = self._mask(text)
        return text if masked == text or self._is_own(text) else masked

    def _is_secret(self, text: str) -> bool:
        return self._mask.is_in(text) or self._is_start_of_secret(text)

    def _is_start_of_secret(self, text: str) -> bool:
        """A field with a limit keeps only so much of what is typed."""
        start = text.casefold()
        return len(start) >= _SHORTEST_PART and any(each.startswith(start) for each in self._typed)

    def _is_own(self, label: str) -> bool:
        """A secret that is a plain word may be in the app's wording, and `Forgot ***?` betrays it.

        The word alone is the app's only if it was there before the secret was typed.
        """
        is_typed = label.strip().casefold() in self._typed
        may_be_own = not (is_typed or self._mask_all_but_words.is_in(label))
        if may_be_own and label.casefold() in self._wording:
            self._own_labels.add(label)
        return label in self._own_labels

    @cached_property
    def _wording(self) -> set[str]:
        return {each.casefold() for each in strings_of(self._app)} if self._app else set()


def _has_password(screen: Screen) -> bool:
    """It may have been revealed for as long as a finger was down."""
    views = (view for window in screen.windows for view in window.views)
    return any(each.input_type == "password" and each.text for each in views)


def _rejoined(log: Iterable[LogEntry], mask: Mask) -> Iterator[LogEntry]:
    """Loggers cut a message into entries, by lines or by length, and so may cut a secret."""
    for _, group in groupby(log, key=lambda each: (each.thread, each.level, each.tag)):
        entries = list(group)
        for gap in ("", "\n"):
            parts = [each.message for each in entries]
            if mask.is_in(whole := gap.join(parts)) and mask(whole) != gap.join(map(mask, parts)):
                entries = [replace(entries[0], message=mask(whole))]
        yield from entries


def masked(message: T) -> T:
    """For what comes from an app by another way than its `Device`: without any secret in use."""
    return _with_strings(message, _IN_USE.mask, lambda view: view)


def _with_strings(value: T, mask: Callable[[str], str], mask_view: Callable[[View], View]) -> T:
    changed: Any = value
    if isinstance(value, View):
        changed = mask_view(value)
    elif isinstance(value, Struct):
        changed = _with_fields(value, mask, mask_view)
    elif isinstance(value, str):
        changed = mask(value)
    elif isinstance(value, tuple | list):
        changed = type(value)(_with_strings(each, mask, mask_view) for each in value)
    elif isinstance(value, dict):
        changed = dict(_with_strings(each, mask, mask_view) for each in value.items())
    return value if changed == value else changed


S = TypeVar("S", bound=Struct)


def _with_fields(message: S, mask: Callable[[str], str], mask_view: Callable[[View], View]) -> S:
    changes = {
        name: _with_strings(value, mask, mask_view)
        for name, value in asdict(message).items()
        if value and not isinstance(value, int) and name not in _NAMES
    }
    return replace(message, **changes)


class _InUse:
    """The secrets of this process. The devices' logs quote apps, even as a device is closed."""

    def __init__(self) -> None:
        self._secrets: set[str] = set()
        self.mask = Mask(())

    def add(self, secrets: Collection[str]) -> None:
        if secrets and not self._secrets:
            self._mask_logs()
        self._secrets.update(secrets)
        self.mask = Mask(self._secrets)

    def _mask_logs(self) -> None:
        make = logging.getLogRecordFactory()

        def make_masked(*arguments: Any, **named: Any) -> logging.LogRecord:
            record = make(*arguments, **named)
            if (record.name or "").startswith("pinchpoint.devices."):
                record.msg, record.args = self.mask(record.getMessage()), ()
            return record

        logging.setLogRecordFactory(make_masked)


_IN_USE = _InUse()
