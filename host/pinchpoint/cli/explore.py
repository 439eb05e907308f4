"""`pinchpoint explore`."""

from typing import Annotated, Literal

import typer
from typer import Option

from pinchpoint.cli import flags
from pinchpoint.cli.summary import exit_code, print_summary


def explore(
    app: flags.App,
    out: flags.Out,
    strategy: Annotated[
        Literal["dfs-rg", "dfs", "dfs-eg", "guided", "monkey"] | None,
        Option(
            help="Depth first (relevant gestures, taps or all), by coverage, or at random.",
            show_default="dfs-rg",
        ),
    ] = None,
    seed: flags.Seed = None,
    max_steps: flags.MaxSteps = None,
    time: flags.Time = None,
    plateau: flags.Plateau = None,
    activity: flags.Activity = None,
    device: flags.Device = None,
    hooks: flags.Hooks = None,
    rules: flags.Rules = None,
    refine: Annotated[
        bool | None,
        Option("--refine/--no-refine", help="Add the gestures that the hooks discover."),
    ] = None,
    lifecycle: Annotated[
        bool | None,
        Option(
            "--lifecycle/--no-lifecycle", help="Rotate, leave and return to each activity once."
        ),
    ] = None,
    gesture_map: flags.GestureMap = None,
    triage_time: flags.TriageTime = None,
    fail_on: flags.FailOn = None,
    probes: flags.Probes = None,
    own: Annotated[
        list[str] | None, Option(metavar="PATTERN", help="Count these classes as the app's own.")
    ] = None,
    library: Annotated[
        list[str] | None, Option(metavar="PATTERN", help="Count these classes as libraries.")
    ] = None,
    sandbox: flags.Sandbox = None,
    allow_network: flags.AllowNetwork = None,
    data: flags.Data = None,
    screen: flags.Screen = None,
    locale: flags.Locale = None,
    api_level: flags.ApiLevel = None,
    gestures: Annotated[
        str | None, Option(metavar="DIR", help="Recorded gestures to add to the library.")
    ] = None,
    mapping: flags.Mapping = None,
    known: flags.Known = None,
    attach: flags.Attach = None,
    trace: flags.Trace = None,
    frida_server: flags.FridaServer = None,
    gadget: flags.Gadget = None,
    reset_app: flags.ResetApp = None,
    system_monkey: flags.SystemMonkey = False,
    config: flags.Config = None,
) -> None:
    """Explore an app with gestures, and report its crashes and the coverage reached."""
    options = dict(locals())
    from pinchpoint.commands.explore import explore as run

    summary = run(**options)
    print_summary(summary, out)
    raise typer.Exit(exit_code(summary))
