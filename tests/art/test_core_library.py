"""Android's core library on ART judges what an app gets on the desktop."""

from collections import defaultdict

from pinchpoint.toolchain.weaver import translate
from tests.art.support import app_of, on_art, on_jvm

QUICK, FULL = 500, 5000


def test_the_desktop_answers_as_art_does(art, full, request, tmp_path, counts):
    apk = app_of("library", tmp_path / "app.apk")
    seed, rounds = request.config.getoption("seed", 0), FULL if full else QUICK
    asking = "library.Questions", str(seed), str(rounds)
    expected = on_art(art, apk, tmp_path, *asking)
    wrong = defaultdict(list)
    given = on_jvm(translate([apk]), tmp_path, *asking, patched=True)
    for arts, desktops in zip(expected, given, strict=True):
        if arts != desktops:
            topic, subject, answer = arts.split("\t")
            wrong[topic].append((subject, answer, desktops.split("\t")[2]))
    counts["answers of the core library agree"] = len(expected) - sum(map(len, wrong.values()))
    assert len(expected) > rounds
    assert {topic: each[:3] for topic, each in wrong.items()} == {}
