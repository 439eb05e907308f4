"""What Monkey takes from an app's manifest."""

from dataclasses import dataclass, replace
from typing import Self

from pinchpoint.apk import App
from pinchpoint.apk.app import manifests_of
from pinchpoint.apk.binary_xml import ANDROID
from pinchpoint.apk.manifest import class_name

_MAIN = "android.intent.action.MAIN"
_CATEGORIES = {"android.intent.category.LAUNCHER", "android.intent.category.MONKEY"}
_FIRST_SDK_THAT_ASKS = 23
# The dangerous permissions of the nine groups that Monkey toggles.
_TOGGLED = {
    f"android.permission.{name}"
    for name in (
        *("READ_CALENDAR", "WRITE_CALENDAR", "CAMERA", "RECORD_AUDIO", "BODY_SENSORS"),
        *("READ_CONTACTS", "WRITE_CONTACTS", "GET_ACCOUNTS"),
        *("ACCESS_FINE_LOCATION", "ACCESS_COARSE_LOCATION"),
        *("SEND_SMS", "RECEIVE_SMS", "READ_SMS", "RECEIVE_WAP_PUSH", "RECEIVE_MMS"),
        *("READ_PHONE_STATE", "READ_PHONE_NUMBERS", "CALL_PHONE", "ANSWER_PHONE_CALLS", "USE_SIP"),
        *("READ_EXTERNAL_STORAGE", "WRITE_EXTERNAL_STORAGE"),
    )
}


@dataclass(frozen=True)
class Targets:
    activities: tuple[str, ...]
    permissions: tuple[str, ...] = ()

    def or_else(self, activity: str) -> Self:
        return self if self.activities else replace(self, activities=(activity,))


def targets_of(app: App) -> Targets:
    root, *_ = manifests_of(app)
    activities = set()
    for component in root.iterfind("application/*"):
        is_activity = component.tag in ("activity", "activity-alias")
        if not is_activity or component.get(ANDROID + "enabled", "true") != "true":
            continue
        for intent_filter in component.iterfind("intent-filter"):
            names = {child.get(ANDROID + "name") for child in intent_filter}
            if _MAIN in names and names & _CATEGORIES:
                activities.add(class_name(app.package, component))
    asked = {each.get(ANDROID + "name", "") for each in root.iterfind("uses-permission")}
    toggled = asked & _TOGGLED if app.target_sdk >= _FIRST_SDK_THAT_ASKS else ()
    return Targets(tuple(sorted(activities)), tuple(sorted(toggled)))
