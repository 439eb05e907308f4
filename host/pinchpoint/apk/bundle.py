"""An app bundle, as the one APK that has all its modules, languages, densities and processors."""

import hashlib
import logging
import re
from pathlib import Path

from pinchpoint.apk.archive import Archive, count_sound_dex_files, damaged
from pinchpoint.apk.manifest import MANIFEST
from pinchpoint.toolchain import bundletool
from pinchpoint.toolchain.cache import cached_while_used, sha256_of
from pinchpoint.toolchain.maven import pinned

log = logging.getLogger(__name__)

_PARTS = ("BundleConfig.pb", f"base/manifest/{MANIFEST}")
_DEX_NAME = re.compile(r"[^/]+/dex/classes\d*\.dex")


def is_bundle(archive: Archive) -> bool:
    return MANIFEST not in archive.names and any(part in archive.names for part in _PARTS)


def apk_of_bundle(bundle: Archive) -> Path:
    """Cached. It is unsigned, so that one bundle gives one APK wherever it is opened."""

    def make(apk: Path) -> None:
        for part in _PARTS:
            if part not in bundle.names:
                raise damaged(bundle.path, f"it has no {part}")
        # bundletool copies most entries unread, and an error should name the user's file.
        bundle.verify()
        count_sound_dex_files(bundle, _DEX_NAME)
        log.info("Making an APK of %s", bundle.path.name)
        bundletool.build_universal_apk(bundle.path, apk)

    inputs = sha256_of(bundle.path), pinned("aapt2", *bundletool.GROUPS)
    key = hashlib.sha256(repr(inputs).encode()).hexdigest()[:32]
    return cached_while_used(f"bundles/{key}.apk", make)
