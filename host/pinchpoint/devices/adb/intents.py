"""An intent as the words of `am start`."""

from pinchpoint.devices.messages import Intent

_NEW_TASK, _CLEAR_TASK, _RESET_IF_NEEDED = 0x10000000, 0x8000, 0x200000
_FIRST_WITH_DOUBLES = 33
_EXTRA_FLAGS = {
    "string": "--es",
    "int": "--ei",
    "long": "--el",
    "float": "--ef",
    "double": "--ed",
    "boolean": "--ez",
}


def am_words(intent: Intent | None, api_level: int) -> list[str]:
    """With no intent, those of a launcher. An extra that `am` has no flag for is left out."""
    if intent is None:
        launcher = ("-a", "android.intent.action.MAIN", "-c", "android.intent.category.LAUNCHER")
        return [*launcher, "-f", hex(_NEW_TASK | _RESET_IF_NEEDED)]
    named = [("-a", intent.action), ("-d", intent.data), ("-t", intent.type)]
    named += [("-c", each) for each in intent.categories]
    words = [word for flag, value in named if value for word in (flag, value)]
    for extra in intent.extras:
        if extra.type != "double" or api_level >= _FIRST_WITH_DOUBLES:
            words += [_EXTRA_FLAGS[extra.type], extra.key, extra.value]
    return [*words, "-f", hex(_NEW_TASK | _CLEAR_TASK * intent.clears_task)]
