"""Builds `agent/` into the package before a wheel is made, so that installing from git works."""

import shutil
import subprocess
import sys
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from packaging.requirements import Requirement

_USED_BY_THE_BUILD = {"frida", "grpcio-tools", "jgo", "locket", "msgspec", "platformdirs"}
_DEADLINE_S = 3600
# PYTHONPATH would not do: pip isolates a build through it, and filters what it names.
_BUILD = "import sys; sys.path.insert(0, 'host'); from devtools.build import main; main()"


class AgentBuild(BuildHookInterface[Any]):
    def dependencies(self) -> list[str]:
        project = self.metadata.config["project"]
        declared = [*project["dependencies"], *project["optional-dependencies"]["dev"]]
        return [each for each in declared if Requirement(each).name in _USED_BY_THE_BUILD]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # scripts/setup builds next, where its progress can be seen.
            return
        if shutil.which("npm") is None:
            sys.exit("error: building needs npm and JDK 17; install them, or install a built wheel")
        built = subprocess.run([sys.executable, "-c", _BUILD], cwd=self.root, timeout=_DEADLINE_S)
        if built.returncode != 0:
            sys.exit(built.returncode)
