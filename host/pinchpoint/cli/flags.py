"""The arguments that several commands share. An option left out is None, so a config can set it."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

App = Annotated[Path, Argument(metavar="APP", help="An APK, .apks, .xapk or folder of splits.")]
Out = Annotated[Path, Option(metavar="DIR", help="A new or empty folder for the results.")]
Seed = Annotated[
    int | None, Option(metavar="N", help="Seeds every random choice.", show_default="1")
]
MaxSteps = Annotated[int | None, Option(metavar="N", min=1, help="Stop after this many steps.")]
Time = Annotated[str | None, Option(metavar="90s|5m|1h", help="Stop exploring after this long.")]
Plateau = Annotated[
    str | None, Option(metavar="90s|5m|1h", help="Stop once coverage has not grown for this long.")
]
Activity = Annotated[
    str | None, Option(metavar="NAME", help="Start here instead of at the launcher.")
]
Device = Annotated[
    str | None,
    Option(metavar="desktop|SERIAL|grpc://…", help="Where the app runs.", show_default="desktop"),
]
Hooks = Annotated[
    Literal["auto", "frida", "woven", "off"] | None,
    Option(help="How to see which handlers run.", show_default="auto"),
]
Rules = Annotated[
    Literal["refined", "paper"] | None,
    Option(help="Read what the code does, or follow the paper exactly.", show_default="refined"),
]
GestureMap = Annotated[
    str | None, Option(metavar="FILE", help="Use this map instead of analysing the app.")
]
TriageTime = Annotated[
    str | None, Option(metavar="90s|5m|1h", help="Time for confirming findings.", show_default="5m")
]
Sandbox = Annotated[
    bool | None,
    Option("--sandbox/--no-sandbox", help="Confine the app. Turn off only for one that you trust."),
]
AllowNetwork = Annotated[
    bool | None, Option("--allow-network/--no-network", help="Let the app reach the network.")
]
Data = Annotated[
    str | None, Option(metavar="DIR", help="Files, preferences and media for every clean start.")
]
Screen = Annotated[
    str | None,
    Option(metavar="WxH@DPI", help="The desktop's screen, in pixels.", show_default="824x1784@320"),
]
Locale = Annotated[
    str | None, Option(metavar="TAG", help="The desktop's language.", show_default="en-US")
]
ApiLevel = Annotated[
    int | None, Option(metavar="26..35", help="The desktop's Android version.", show_default="35")
]
Attach = Annotated[
    bool | None,
    Option("--attach", help="Join the running app with its data, and never restart it."),
]
Trace = Annotated[
    list[str] | None, Option(metavar="PATTERN", help="Without probes, hook these methods too.")
]
FridaServer = Annotated[
    str | None, Option(metavar="FILE", help="A frida-server to start on a rooted phone.")
]
Gadget = Annotated[
    str | None, Option(metavar="FILE", help="Frida's gadget, for a debuggable app on any phone.")
]
ResetApp = Annotated[
    bool | None,
    Option("--reset-app", help="Erase the data of an app that the phone has, and test it."),
]
FailOn = Annotated[
    Literal["confirmed", "any"] | None,
    Option(help="Which findings give exit code 1.", show_default="confirmed"),
]
Probes = Annotated[
    bool | None, Option("--probes/--no-probes", help="Weave in probes that measure coverage.")
]
Mapping = Annotated[str | None, Option(metavar="FILE", help="R8's mapping.txt, to retrace stacks.")]
Known = Annotated[
    str | None, Option(metavar="DIR", help="Findings that are not to give exit code 1.")
]
SystemMonkey = Annotated[
    bool, Option("--system-monkey", help="Run the phone's own Monkey instead of ours.")
]
Config = Annotated[
    Path | None, Option(metavar="FILE", help="A TOML file with options and overrides.")
]
