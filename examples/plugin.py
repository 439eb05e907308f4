"""An oracle and a strategy of your own: pinchpoint explore app.apk --plugin plugin.py ..."""

import random

from pinchpoint.scripting import oracle, strategy


@oracle
def shows_no_null(screen):
    for view in screen.views:
        if "null" in view.text.split():
            return f"the screen says {view.text!r}"
    return None


@strategy
def wander(app):
    rng = random.Random(1)
    while True:
        moves = [(view, gesture) for view in app.views() for gesture in view.gestures]
        if moves:
            app.perform(*rng.choice(moves))
        elif app.activity:
            app.press("back")
        else:
            app.launch()
