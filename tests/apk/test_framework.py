import re
import subprocess

from pinchpoint.apk.framework import framework_supertypes
from pinchpoint.toolchain.jdk import jdk_tool
from pinchpoint.toolchain.maven import jars


def test_the_hierarchy_is_the_frameworks_own():
    ours = framework_supertypes()
    javap = [jdk_tool("javap"), "-public", "-cp", jars("android")[0], *ours]
    listing = subprocess.run(javap, capture_output=True, text=True, check=True).stdout
    declared = dict(re.findall(r"^public [\w ]*class ([\w.$]+)(.*) \{", listing, re.MULTILINE))
    for name, parents in ours.items():
        assert set(parents) <= set(re.findall(r"[\w.$]+", declared[name])), name
