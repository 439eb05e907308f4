"""`pinchpoint doctor`."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from pinchpoint.cli import flags
from pinchpoint.cli.console import ExitCode, printable

if TYPE_CHECKING:
    from pinchpoint.doctor import Check


def doctor(
    device: flags.Device = None,
    hooks: flags.Hooks = None,
    frida_server: flags.FridaServer = None,
    gadget: flags.Gadget = None,
    api_level: flags.ApiLevel = None,
    sandbox: flags.Sandbox = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Check a device from end to end with a small app of ours, and say how to mend what fails."""
    from pinchpoint.commands.doctor import doctor as run

    result = run(
        (lambda _: None) if as_json else _print_check,
        device=device,
        hooks=hooks,
        frida_server=frida_server,
        gadget=gadget,
        api_level=api_level,
        sandbox=sandbox,
    )
    if as_json:
        print(json.dumps({"format": 1, **result}, indent=2))
    else:
        lines = [f"{name}: {value}" for name, value in result["facts"].items()]
        lines += [f"failed: {c['name']}: {c['problem']}" for c in result["checks"] if c["problem"]]
        lines.append(f"passed: {sum(not check['problem'] for check in result['checks'])} checks")
        print("\nFor a bug report:", "```", *map(printable, lines), "```", sep="\n")
    if not result["passed"]:
        raise typer.Exit(ExitCode.INCOMPLETE)


def _print_check(check: "Check") -> None:
    if check.problem is None:
        print(f"ok      {check.name}", flush=True)
    else:
        print(printable(f"FAILED  {check.name}: {check.problem}"))
        print(printable(f"        To mend it: {check.remedy}"), flush=True)
