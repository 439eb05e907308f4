"""What only Compose's own objects tell, in a build that R8 has renamed."""

from functools import partial

import pytest

from devtools.compose_fixture import compose_apk

pytestmark = pytest.mark.full


@pytest.mark.pinchpoint(app=partial(compose_apk, "compose_album"), hooks="woven")
def test_focus_translation_and_scrolling_are_read(app):
    app.enter_text("Email", "a@b")
    app.expect(text="a@b", focused=True)
    app.enter_text("Password", "secret")
    app.expect(text="a@b", focused=False)
    app.tap("Log in")
    with app.finger_down("Photo 2", at=(0.1, 0.5)) as finger:
        finger.move(by=(0.5, 0))
        app.expect(text="Photo 2", translation=pytest.approx((412, 0), abs=20))
        app.expect(text="Photo 1", translation=(0, 0))
    app.expect_gone("Photo 2")
    rows = app.expect(id="photos", has_more=("below",), scroll=(0, 0))
    app.scroll_to("Photo 20")
    app.expect(rows, has_more=("above", "below"), scroll=lambda offset: offset[1] > 0)
