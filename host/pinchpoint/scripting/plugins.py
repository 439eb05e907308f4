"""Oracles, rules and strategies of the user's own, from a Python file. See docs/api.md."""

import runpy
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

import trio

from pinchpoint.devices import Screen
from pinchpoint.engine.exploration import Walk
from pinchpoint.engine.run import Run
from pinchpoint.engine.strategies import Additions
from pinchpoint.errors import InputError
from pinchpoint.explore import Driver, Scene
from pinchpoint.explore.widgets import widgets_of
from pinchpoint.findings.words import step_in_words
from pinchpoint.options import STRATEGIES
from pinchpoint.oracles import Glitch, Oracle, built_in_glitches
from pinchpoint.oracles.built_in import TITLES
from pinchpoint.scripting.rules import Script, ScriptedRule
from pinchpoint.scripting.session import Session
from pinchpoint.scripting.steps import Hit, result_of
from pinchpoint.scripting.views import View, view_of

T = TypeVar("T")
R = TypeVar("R")


@dataclass(frozen=True)
class Observation:
    """The app once a step or a launch has settled."""

    activity: str
    views: list[View]
    views_before: list[View]
    """Empty after a launch."""
    step: str | None
    """In words, or None for a launch."""
    hits: tuple[Hit, ...]


class _Marked(Generic[T, R]):
    """Still the function, so that its author can call it in a test."""

    def __init__(self, function: Callable[[T], R]) -> None:
        self.name = function.__name__
        self._function = function

    def __call__(self, given: T) -> R:
        return self._function(given)


class _Oracle(_Marked[Observation, object]):
    pass


class _Strategy(_Marked[Session, object]):
    pass


def oracle(check: Callable[[Observation], object]) -> Callable[[Observation], object]:
    """Marks a plugin's function that says what is wrong with a screen, or returns None."""
    return _Oracle(check)


def rule(*misused: object, when: str | Script | None = None) -> Callable[[Script], Script]:
    """Marks a plugin's function that takes steps and asserts their effect. See docs/properties.md.

    The explorer calls it wherever `when` holds: a view's name, or a function of the session.
    """
    if misused or when is None:
        raise TypeError('a rule needs a precondition, as in @rule(when="photo")')
    return partial(ScriptedRule, when=when)


def strategy(walk: Callable[[Session], object]) -> Callable[[Session], object]:
    """Marks a plugin's function that chooses a run's steps. `--strategy` takes its name."""
    return _Strategy(walk)


def load_plugin(file: str | None) -> Additions:
    """Runs the file. Raises `InputError` if that fails, or if it adds nothing."""
    if file is None:
        return Additions()
    if not Path(file).is_file():
        raise InputError(f"{file} is not a file; give --plugin a Python file")
    try:
        defined = list(runpy.run_path(file, run_name="pinchpoint_plugin").values())
    except Exception as error:
        places = traceback.extract_tb(error.__traceback__)
        line = "".join([f" at line {each.lineno}" for each in places if each.filename == file][-1:])
        cause = f"{type(error).__name__}: {error}".partition("\n")[0]
        raise InputError(f"{file} failed{line} ({cause}); correct it") from error
    checks = {each.name: each for each in defined if isinstance(each, _Oracle)}
    walks = {each.name: each for each in defined if isinstance(each, _Strategy)}
    rules = {each.name: each for each in defined if isinstance(each, ScriptedRule)}
    if not (checks or walks or rules):
        raise InputError(f"{file} adds nothing; mark a function with @oracle, @rule or @strategy")
    if taken := rules.keys() & TITLES.keys():
        raise InputError(f"{file} has a rule called {min(taken)}, as a check of ours is; rename it")
    if taken := walks.keys() & STRATEGIES.keys():
        raise InputError(f"{file} has a strategy called {min(taken)}, as we do; rename it")
    return Additions(
        (
            *(Glitch(name, partial(_complaint, each)) for name, each in checks.items()),
            *rules.values(),
        ),
        {name: partial(scripted_walk, each) for name, each in walks.items()},
    )


def glitch_oracles(plugin: str | None) -> dict[str, Oracle]:
    """Ours and the plugin's, by name."""
    ours: dict[str, Oracle] = {each.name: each for each in built_in_glitches()}
    return ours | {each.name: each for each in load_plugin(plugin).oracles}


def scripted_walk(script: Callable[[Session], object], run: Run) -> Walk:
    async def walk(driver: Driver) -> None:
        session = Session(driver, trio.from_thread.run, run.coverage, survives_faults=True)
        await trio.to_thread.run_sync(script, session)

    return walk


def _complaint(check: _Oracle, scene: Scene) -> str | None:
    screen = scene.outcome.screen
    observation = Observation(
        activity=screen.activity,
        views=_views(screen),
        views_before=_views(scene.before),
        step=step_in_words(scene.performed) if scene.performed else None,
        hits=result_of([scene.outcome]).hits,
    )
    try:
        complaint = check(observation)
    except AssertionError as failed:
        return str(failed) or "an assertion failed"
    return str(complaint) if complaint else None


def _views(screen: Screen) -> list[View]:
    return [view_of(each, ()) for each in widgets_of(screen)]
