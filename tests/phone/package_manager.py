"""The test phone's `pm`, after PackageManagerShellCommand."""

import hashlib
import secrets
import tempfile
import zipfile
from dataclasses import dataclass, field
from pathlib import Path

from pinchpoint.apk import App, open_app
from pinchpoint.apk.binary_xml import ANDROID, parse_xml
from tests.phone.adb_server import Failed

UID = 10123
_RUNTIME_PERMISSIONS = {"android.permission.CAMERA", "android.permission.RECORD_AUDIO"}


@dataclass
class Installed:
    app: App
    paths: list[str]
    debuggable: bool
    woven: bool
    exported: set[str]
    permissions: dict[str, bool]
    data: set[str] = field(default_factory=set)
    """Stands for what the user keeps in the app."""
    needs_review: bool = False
    """Of its permissions, which an app that never asks for them gets in place of a launch."""


def _reset_permissions(installed):
    if installed.app.target_sdk < 23:
        installed.needs_review = bool(installed.permissions)
    else:
        installed.permissions = dict.fromkeys(installed.permissions, False)


class PackageManager:
    def __init__(self, server, folder, stop):
        self.installed = {}
        self.sessions = {}
        self.kept_data = {}
        """Of apps that were uninstalled with -k, or archived."""
        self.warning = None
        """With which each installation ends."""
        self._granting = set()
        self._server, self._folder, self._stop = server, folder, stop
        self._last_session = 1000
        on = server.on
        on(r"pm path (\S+)", lambda name: "".join(f"package:{p}\n" for p in self[name].paths))
        on(r"sha256sum (\S+)", lambda p: f"{hashlib.sha256(server.files[p]).hexdigest()}  {p}\n")
        on("pm install-create -t( -g)?(?: --bypass-low-target-sdk-block)?", self._create)
        on(r"pm install-write -S (\d+) (\d+) \S+\.apk (\S+)", self._write)
        on(r"pm install-commit (\d+)", self._commit)
        on(r"pm install-abandon (\d+)", self._abandon)
        on(r"pm uninstall (\S+)", self.uninstall)
        on(r"pm clear (\S+)", self._clear)
        on(r"pm (grant|revoke) (\S+) (\S+)", self._permit)
        on(r"dumpsys package (\S+)", self._dump)
        on(
            "pm list packages --apex-only --show-versioncode",
            "package:com.android.art versionCode:1\n",
        )

    def __getitem__(self, name):
        if name not in self.installed:
            raise Failed
        return self.installed[name]

    def install(self, contents):
        folder = Path(tempfile.mkdtemp(dir=self._folder))
        for number, content in enumerate(contents):
            (folder / f"{number}.apk").write_bytes(content)
        app = open_app(folder)
        if app.package in self.installed:
            raise Failed("Failure [INSTALL_FAILED_ALREADY_EXISTS: Attempt to re-install]\n")
        if not all(b"APK Sig Block 42" in content for content in contents):
            raise Failed("Failure [INSTALL_PARSE_FAILED_NO_CERTIFICATES: No signature found]\n")
        with zipfile.ZipFile(app.apks[0]) as apk:
            manifest = parse_xml(apk.read("AndroidManifest.xml"))
            dex = b"".join(apk.read(name) for name in apk.namelist() if name.endswith(".dex"))
        home = f"/data/app/~~{secrets.token_urlsafe(16)}==/{app.package}-b=="
        paths = [f"{home}/{n}.apk" for n in range(len(contents))]
        self._server.files |= {p: apk.read_bytes() for p, apk in zip(paths, app.apks, strict=True)}
        exported = manifest.iterfind(f"application/*[@{ANDROID}exported='true']")
        names = (each.get(ANDROID + "name") for each in exported)
        wanted = {each.get(ANDROID + "name") for each in manifest.iterfind("uses-permission")}
        self.installed[app.package] = Installed(
            app,
            paths,
            debuggable=manifest.find("application").get(ANDROID + "debuggable") == "true",
            woven=b"Lpinchpoint/core/PhoneSocket;" in dex,
            exported={app.package * name.startswith(".") + name for name in names},
            permissions=dict.fromkeys(wanted & _RUNTIME_PERMISSIONS, True),
            data=self.kept_data.pop(app.package, set()),
        )
        return self.installed[app.package]

    def uninstall(self, name):
        if name not in self.installed:
            raise Failed("Failure [DELETE_FAILED_INTERNAL_ERROR]\n")
        self._stop(name)
        for path in self.installed.pop(name).paths:
            del self._server.files[path]
        return "Success\n"

    def _create(self, granting):
        self._last_session += 1
        self._granting |= {str(self._last_session)} if granting else set()
        self.sessions[str(self._last_session)] = []
        return f"Success: created install session [{self._last_session}]\n"

    def _write(self, size, session, path):
        assert len(self._server.files[path]) == int(size)
        self.sessions[session].append(self._server.files[path])
        return f"Success: streamed {size} bytes\n"

    def _commit(self, session):
        installed = self.install(self.sessions.pop(session))
        if session not in self._granting:
            _reset_permissions(installed)
        if self.warning:
            raise Failed(f"Warning: {self.warning}\nCompleted with warning(s)\n")
        return "Success\n"

    def _abandon(self, session):
        if self.sessions.pop(session, None) is None:
            raise Failed(
                f"java.lang.SecurityException: Caller has no access to session {session}\n"
            )
        return "Success\n"

    def _clear(self, name):
        self._stop(name)
        self[name].data.clear()
        _reset_permissions(self[name])
        return "Success\n"

    def _permit(self, verb, name, permission):
        if permission not in self[name].permissions:
            raise Failed(f"java.lang.SecurityException: {permission} is not changeable\n", 255)
        self[name].permissions[permission] = verb == "grant"

    def _dump(self, name):
        if name in self.kept_data:
            return f"Packages:\n  Package [{name}] (a1b2c3):\n    User 0: installed=false\n"
        if name not in self.installed:
            return f"Dexopt state:\n  Unable to find package: {name}\n"
        flags = "DEBUGGABLE " * self[name].debuggable
        rows = (
            f"        {permission}: granted={str(granted).lower()}, flags=[ USER_SET ]\n"
            for permission, granted in self[name].permissions.items()
        )
        return (
            f"Packages:\n  Package [{name}] (a1b2c3):\n    appId={UID}\n    primaryCpuAbi=null\n"
            f"    versionCode=1 minSdk=21 targetSdk={self[name].app.target_sdk}\n"
            f"    flags=[ {flags}HAS_CODE ALLOW_CLEAR_USER_DATA ]\n    install permissions:\n"
            "      android.permission.INTERNET: granted=true\n    User 0: installed=true\n"
            f"      runtime permissions:\n{''.join(rows)}\nQueries:\n"
        )
