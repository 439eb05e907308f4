"""The options that shape the device: data, screen, locale and network."""

import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from devtools.fixtures import fixture_apk, split_off
from pinchpoint.devices.desktop import Isolation, Setup
from pinchpoint.errors import InputError
from pinchpoint.options import Desktop
from tests.support.live import live_app

REPLY_DELAY_S = 0.3


class Backend(BaseHTTPRequestHandler):
    def do_GET(self):
        time.sleep(REPLY_DELAY_S)
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b"served")


@pytest.fixture(scope="module")
def backend():
    with HTTPServer(("127.0.0.1", 0), Backend) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture(scope="module")
def tablet(tmp_path_factory, backend):
    data = tmp_path_factory.mktemp("data")
    for name, text in {
        "files/draft.txt": "unsent",
        "files/server.txt": backend,
        "shared_prefs/user.xml": '<map><string name="name">ada</string></map>',
        "sdcard/DCIM/beach.png": "",
        "sdcard/Music/song.mp3": "",
        "contacts.vcf": "BEGIN:VCARD\r\nFN:Zo\r\n e\r\nTEL:555\r\nEND:VCARD\r\n",
        "events.ics": "BEGIN:VEVENT\nSUMMARY:Undated\nEND:VEVENT\n"
        "BEGIN:VEVENT\nSUMMARY:Picnic\nDTSTART;VALUE=DATE:20250612\nEND:VEVENT\n",
    }.items():
        (data / name).parent.mkdir(parents=True, exist_ok=True)
        (data / name).write_text(text)
    setup = Setup.parse(Desktop(screen="1920x1200@240", locale="de_de", data=str(data)))
    splits = split_off(fixture_apk("phone"), "de", tmp_path_factory.mktemp("splits"))
    with live_app(splits, isolation=Isolation.NETWORK_ALLOWED, setup=setup) as live:
        yield live


def test_the_screen_and_the_locale_choose_the_resources_even_from_a_split(tablet):
    assert len(tablet.app.apks) == 2
    tablet.launch()
    tablet.touch("Greet")
    assert tablet.notes == ["new:sideways", "hallo:1,5"]
    touch = tablet.run(tablet.device.describe).touch
    assert (touch.screen_width_px, touch.screen_height_px, touch.touch_slop_px) == (1920, 1200, 12)


def test_a_wide_screen_turns_too(tablet):
    tablet.launch()
    tablet.press("rotate")
    assert tablet.notes == ["new:sideways", "saved", "restored:upright"]


def test_data_is_seeded_at_every_start(tablet):
    for _ in range(2):
        tablet.launch(".Content")
        tablet.touch("Spend")
        tablet.touch("Gallery")
        assert tablet.notes == ["ada", "unsent", "rows:1", "beach.png"]


def test_the_users_contacts_and_events_replace_the_made_up_ones(tablet):
    tablet.launch(".Content")
    tablet.touch("Contacts")
    tablet.touch("Events")
    assert tablet.notes == ["rows:1", "Zoe", "rows:1", "Picnic"]


def test_a_step_waits_for_the_apps_backend_when_the_network_is_allowed(tablet):
    tablet.launch(".Content")
    tablet.touch("Fetch")
    assert tablet.notes == ["served"]


def test_an_app_that_asks_first_is_told_that_it_is_online(tablet):
    for _ in range(2):
        tablet.launch(".Facts")
        tablet.touch("Online")
        tablet.touch("Link")
        assert tablet.notes == ["true", "available", "WIFI"]


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"screen": "large"}, "such as 1080x2400@420"),
        ({"screen": "1080x2400@0"}, "give 120 to 640"),
        ({"screen": "100x100"}, "50 by 50 dp"),
        ({"locale": "german"}, "such as de or pt-BR"),
        ({"api_level": 25}, "give 26 to 36"),
        ({"api_level": 37}, "give 26 to 36"),
        ({"font_scale": 0}, "give --font-scale 0.5 to 3"),
        ({"font_scale": 3.1}, "give --font-scale 0.5 to 3"),
        ({"font_scale": float("nan")}, "give --font-scale 0.5 to 3"),
        ({"data": "no/such/folder"}, "is not a folder"),
    ],
)
def test_a_bad_option_is_explained(options, complaint):
    with pytest.raises(InputError, match=complaint):
        Setup.parse(Desktop(**options))


@pytest.mark.parametrize(("min_sdk", "remedy"), [(29, "--api-level 29 or higher"), (37, "phone")])
def test_an_app_that_needs_a_later_android_is_refused(min_sdk, remedy):
    Setup(api_level=28).check_installs(28)
    with pytest.raises(InputError, match=f"needs API level {min_sdk} .*{remedy}"):
        Setup(api_level=28).check_installs(min_sdk)


@pytest.mark.parametrize(
    ("min_sdk", "target_sdk", "level"), [(21, 28, 35), (21, 36, 36), (36, 36, 36), (21, 37, 36)]
)
def test_only_an_app_made_for_a_later_android_gets_it(min_sdk, target_sdk, level):
    assert Setup().suited_to(min_sdk, target_sdk).api_level == level


def test_data_in_the_wrong_place_is_refused(tmp_path):
    (tmp_path / "photo.jpg").touch()
    with pytest.raises(InputError, match=r"would not look for .*photo\.jpg"):
        Setup.parse(Desktop(data=str(tmp_path)))


def test_a_link_in_the_data_is_refused(tmp_path):
    (tmp_path / "files").symlink_to(tmp_path)
    with pytest.raises(InputError, match="is a link"):
        Setup.parse(Desktop(data=str(tmp_path)))
