"""What the user has done since the launch, as a Python test and as a config's set-up steps."""

import json
from dataclasses import dataclass, field
from typing import Any

from pinchpoint.explore import State, Widget
from pinchpoint.scripting.source import literal, names_of, target
from pinchpoint.scripting.views import widget_named

_MAX_WAIT_MS = 60_000


@dataclass(frozen=True)
class _Step:
    words: str
    python: str
    setup: dict[str, Any] | None
    """None if set-up steps cannot do it."""


@dataclass(frozen=True)
class _Typing:
    into: str
    view: str
    name: str | None
    text: str = field(repr=False)
    submit: bool


class Recording:
    def __init__(self) -> None:
        self._steps: list[_Step | _Typing] = []
        self._variables: dict[str, str] = {}
        """For each secret, the environment variable that stands for it."""

    def start_over(self) -> None:
        self._steps.clear()

    @property
    def words(self) -> list[str]:
        return [each.words for each in self._finished()]

    def gesture(self, state: State, widget: Widget, gesture: str, **how: object) -> None:
        given = [target(state.widgets, widget), *([literal(gesture)] if gesture != "click" else [])]
        given += [f"{key}={value!r}" for key, value in how.items()]
        name = _setup_name(state, widget) if gesture == "click" and not how else None
        words = f"{gesture} on {widget.ref}"
        self._steps.append(_Step(words, _call("perform", given), {"tap": name} if name else None))

    def path(self, state: State, widget: Widget, path: list[tuple[int, float, float]]) -> None:
        call = _call("touch", [target(state.widgets, widget), repr(path)])
        self._steps.append(_Step(f"drag on {widget.ref}", call, None))

    def typing(self, state: State, widget: Widget, text: str, *, submit: bool) -> None:
        name = _setup_name(state, widget)
        self._steps.append(
            _Typing(str(widget.ref), target(state.widgets, widget), name, text, submit)
        )

    def keep_secret(self, text: str) -> None:
        number = len(self._variables) + 1
        self._variables.setdefault(text, "APP_PASSWORD" + (f"_{number}" if number > 1 else ""))

    def key(self, key: str) -> None:
        self._steps.append(_Step(f"press {key}", _call("press", [literal(key)]), None))

    def wait(self, duration_ms: int) -> None:
        seconds = round(min(duration_ms, _MAX_WAIT_MS) / 1000, 1) or 0.1
        self._steps.append(_Step(f"wait {seconds} s", f"app.wait({seconds})", {"wait": seconds}))

    def python(self, app: str, options: dict[str, Any], activity: str | None) -> str:
        """It fails at a crash, and if it ends elsewhere than the user did."""
        calls = [each.python for each in self._finished()]
        given = [literal(app), *(f"{key}={literal(value)}" for key, value in options.items())]
        lines = [
            *(["import os", ""] if any("os.environ[" in each for each in calls) else []),
            *("import pytest", "", ""),
            f"@pytest.mark.pinchpoint({', '.join(given)})",
            "def test_recorded_steps(app):",
            *(f"    {each}" for each in calls),
            f"    assert app.activity == {literal(activity)}"
            if activity
            else "    assert app.activity is None",
        ]
        return "\n".join(lines) + "\n"

    def setup(self) -> str:
        tables = []
        for step in self._finished():
            if step.setup is None:
                words = "".join(each if each.isprintable() else " " for each in step.words)
                tables.append(f"# Left out, as only the Python test can do it: {words}\n")
            else:
                keys = "".join(f"{key} = {_toml(value)}\n" for key, value in step.setup.items())
                tables.append(f"[[setup]]\n{keys}")
        return "\n".join(tables)

    def _finished(self) -> list[_Step]:
        """A text may have been typed before it was known for a password."""
        return [self._typed(each) if isinstance(each, _Typing) else each for each in self._steps]

    def _typed(self, step: _Typing) -> _Step:
        variable = self._variables.get(step.text)
        text = f'os.environ["{variable}"]' if variable else literal(step.text)
        source = {"env": variable} if variable else {"text": step.text}
        setup = {"type": step.name, **source, **({"submit": True} if step.submit else {})}
        return _Step(
            f"type {f'${variable}' if variable else text} into {step.into}",
            _call("enter_text", [step.view, text, *["submit=True"] * step.submit]),
            setup if step.name else None,
        )


def _setup_name(state: State, widget: Widget) -> str | None:
    names = (each for each in names_of(widget) if each and widget.is_named(each))
    return next((each for each in names if widget_named(each, state.widgets) is widget), None)


def _call(method: str, arguments: list[str]) -> str:
    return f"app.{method}({', '.join(arguments)})"


def _toml(value: object) -> str:
    return json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")
