"""Run folders written by hand, for what a real run would take too long to show."""

import json


def touch(label, kind="click"):
    return {
        "type": "touch",
        "view": {"class_name": "a.View", "label": label},
        "gesture": {"kind": kind},
    }


def step(state, next_state, action, **more):
    states = {"state": f"{state:x}", "next_state": f"{next_state:x}"}
    activities = {"activity": "a.Main", "next_activity": "a.Main"}
    return {"step": 1, "seconds": 0.5, "action": action} | states | activities | more


def widget(label, inferred=("click",), **more):
    view = {"class_name": "a.View", "label": label}
    return {"view": view, "box": [0, 100, 1080, 120], "inferred": list(inferred)} | more


def screen(state, widgets):
    layout = {"size": [1080, 2400], "widgets": widgets, "texts": []}
    return {"state": f"{state:x}", "activity": "a.Main", "window": "activity"} | layout


def write_run(folder, steps=(), screens=(), **summary):
    for name, records in (("steps", steps), ("screens", screens)):
        (folder / f"{name}.jsonl").write_text("".join(json.dumps(each) + "\n" for each in records))
    summary = {"format": 1, "package": "a", "stop_reason": "steps", "error": None} | summary
    (folder / "summary.json").write_text(json.dumps(summary))
    return summary
