"""`pinchpoint monkey`."""

from typing import Annotated, Any

import typer
from typer import Argument, Option

from pinchpoint.cli import flags
from pinchpoint.cli.summary import exit_code, print_summary


def _share(what: str) -> Any:
    return Option(metavar="PERCENT", help=what, rich_help_panel="Event mix")


def monkey(
    app: flags.App,
    count: Annotated[int, Argument(metavar="COUNT", help="Low-level events: a tap takes two.")],
    out: flags.Out,
    seed: Annotated[
        int | None, Option("-s", "--seed", metavar="N", help="Seeds the events.", show_default="1")
    ] = None,
    throttle: Annotated[
        int | None, Option(metavar="MS", help="Pause after each tap, stroke, click or key.")
    ] = None,
    randomize_throttle: Annotated[
        bool | None, Option("--randomize-throttle", help="Pause for a random part of that.")
    ] = None,
    ignore_crashes: Annotated[
        bool, Option("--ignore-crashes", help="Go on after a crash. It is still reported.")
    ] = False,
    ignore_timeouts: Annotated[
        bool, Option("--ignore-timeouts", help="Go on after an ANR. It is still reported.")
    ] = False,
    system_monkey: flags.SystemMonkey = False,
    pct_touch: Annotated[int | None, _share("Taps.")] = None,
    pct_motion: Annotated[int | None, _share("Drags.")] = None,
    pct_pinchzoom: Annotated[int | None, _share("Two-finger strokes.")] = None,
    pct_trackball: Annotated[int | None, _share("Trackball moves.")] = None,
    pct_rotation: Annotated[int | None, _share("Turns of the screen.")] = None,
    pct_permission: Annotated[int | None, _share("Grants and revocations.")] = None,
    pct_nav: Annotated[int | None, _share("D-pad arrows.")] = None,
    pct_majornav: Annotated[int | None, _share("Menu and D-pad centre.")] = None,
    pct_syskeys: Annotated[int | None, _share("Home, Back, Call and volume.")] = None,
    pct_appswitch: Annotated[int | None, _share("Launches of a launcher activity.")] = None,
    pct_flip: Annotated[int | None, _share("Keyboard flips.")] = None,
    pct_anyevent: Annotated[int | None, _share("Any other key.")] = None,
    time: flags.Time = None,
    plateau: flags.Plateau = None,
    activity: flags.Activity = None,
    device: flags.Device = None,
    hooks: flags.Hooks = None,
    probes: flags.Probes = None,
    triage_time: flags.TriageTime = None,
    fail_on: flags.FailOn = None,
    mapping: flags.Mapping = None,
    known: flags.Known = None,
    sandbox: flags.Sandbox = None,
    allow_network: flags.AllowNetwork = None,
    data: flags.Data = None,
    screen: flags.Screen = None,
    locale: flags.Locale = None,
    api_level: flags.ApiLevel = None,
    frida_server: flags.FridaServer = None,
    gadget: flags.Gadget = None,
    attach: flags.Attach = None,
    reset_app: flags.ResetApp = None,
    config: flags.Config = None,
    # These change nothing here, and are taken so that a Monkey command line can be pasted.
    _verbose: Annotated[int, Option("-v", count=True, hidden=True)] = 0,
    _package: Annotated[list[str] | None, Option("-p", hidden=True)] = None,
    _always_so: Annotated[
        bool,
        Option(
            "--ignore-security-exceptions",
            "--monitor-native-crashes",
            "--kill-process-after-error",
            hidden=True,
        ),
    ] = False,
) -> None:
    """Send an app Monkey's random events, and report its crashes and the coverage reached."""
    options = {name: value for name, value in locals().items() if not name.startswith("_")}
    from pinchpoint.commands.monkey import monkey as run

    summary = run(**options)
    print_summary(summary, out)
    raise typer.Exit(exit_code(summary))
