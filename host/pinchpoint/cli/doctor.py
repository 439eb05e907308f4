"""`pinchpoint doctor`."""

import json
from typing import TYPE_CHECKING, Annotated, Any

import typer

from pinchpoint.cli import flags
from pinchpoint.cli.console import ExitCode, printable

if TYPE_CHECKING:
    from pinchpoint.doctor import Check


@flags.options_of("doctor")
def doctor(
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
    **options: Any,
) -> None:
    """Check a device from end to end with a small app of ours, and say how to mend what fails."""
    from pinchpoint.commands.doctor import doctor as run

    result = run((lambda _: None) if as_json else _print_check, **options)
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
