"""An app that does too much ends in a correct result, and the device carries on."""

import subprocess

from pinchpoint.toolchain.jdk import jdk_tool


def after(phone, button):
    phone.launch(".Excess")
    return phone.touch(button)


def test_a_flooded_log_does_not_disturb_the_replies(phone):
    after(phone, "Log")
    assert phone.notes == ["logged"]


def test_views_past_the_limit_are_counted(phone):
    screen = after(phone, "Views").screen
    assert 50_000 < len(screen.windows[0].views) + screen.dropped_views < 50_100
    assert screen.dropped_views > 0


def test_an_exit_from_another_thread_ends_the_app_without_a_failure(phone):
    outcome = after(phone, "Exit elsewhere")
    assert (outcome.failure, outcome.screen.windows) == (None, ())


def test_allocating_without_end_is_the_apps_crash(phone):
    failure = after(phone, "Hoard").failure
    assert failure.causes[-1].exception == "java.lang.OutOfMemoryError"
    assert any(frame.class_name == "example.phone.Excess" for frame in failure.causes[-1].frames)
    assert phone.launch().failure is None


def test_the_classes_of_ended_processes_are_unloaded(phone):
    def ask(command):
        line = [jdk_tool("jcmd"), str(phone.device.jvm.pid), command]
        return subprocess.run(line, capture_output=True, text=True, check=True, timeout=60).stdout

    def processes_after(launches):
        for _ in range(launches):
            after(phone, "Leave traces")
            assert phone.notes == ["left"]
        for command in ("GC.run", "GC.run_finalization", "GC.run"):
            ask(command)
        return ask("VM.classloader_stats").count("platform.AppClassLoader")

    before, jvm = processes_after(2), phone.device.jvm
    assert 0 < processes_after(6) <= before + 1
    assert phone.device.jvm is jvm
