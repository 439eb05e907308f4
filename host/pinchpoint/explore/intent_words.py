"""An intent as an instruction for a person."""

from pinchpoint.devices import Intent

MAIN = "android.intent.action.MAIN"
VIEW = "android.intent.action.VIEW"
SEND = "android.intent.action.SEND"
SEND_MULTIPLE = "android.intent.action.SEND_MULTIPLE"
TEXT = "android.intent.extra.TEXT"
LAUNCHER = "android.intent.category.LAUNCHER"


def intent_in_words(activity: str, intent: Intent) -> str:
    name = activity.rpartition(".")[2]
    file = f"{'files' if intent.file == 'streams' else 'a file'} of type {intent.type}"
    parts = [f"the action {intent.action}"] * (intent.action not in ("", MAIN))
    extras = intent.extras
    if LAUNCHER in intent.categories:
        words, parts = f"open {name} from the launcher", []
    elif intent.action == VIEW and (intent.data or intent.file):
        words, parts = f"open {intent.data or file} with {name}", []
    elif intent.action in (SEND, SEND_MULTIPLE):
        texts = (f'the text "{each.value}"' for each in extras if each.key == TEXT)
        words = f"share {file if intent.file else next(texts, 'text')} with {name}"
        parts, extras = [], ()
    else:
        words = f"start {name} from another app"
        parts += filter(None, [file if intent.file else intent.data])
    parts += [f'{each.key} set to "{each.value}"' for each in extras]
    words += f", with {', '.join(parts)}" if parts else ""
    return f"close the app's screens and {words}" if intent.clears_task else words
