import pytest

from pomelo_assistant.desktop import bus, commands
from pomelo_assistant.failure import Failure


def test_a_missing_bus_or_service_names_the_package(request):
    remote = bus.Remote("SESSION", "org.example.Absent", "/", "org.example.Absent", "example")
    with pytest.raises(bus.Absent, match="package example"):
        remote.call("Hello")
    request.getfixturevalue("session_bus")
    with pytest.raises(bus.Absent, match="package example"):
        remote.call("Hello")


def test_a_silent_service_times_out(session_bus):
    with bus.connected("SESSION") as silent, pytest.raises(Failure, match=r"within 0\.1 seconds"):
        bus.Remote("SESSION", silent.unique_name, "/", "org.example.Any", seconds=0.1).call("Hello")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (["no-such-program"], "Install the package tools"),
        (["sleep", "30"], r"within 1 seconds"),
        (["ls", "/no/such/place"], "No such file"),
    ],
)
def test_a_command_fails_with_its_cause(command, cause):
    with pytest.raises(Failure, match=cause):
        commands.run(*command, package="tools", seconds=1)


def test_a_silent_failure_gives_its_status():
    with pytest.raises(Failure, match="false failed: exit status 1"):
        commands.run("false", package="coreutils")


@pytest.mark.parametrize(
    ("service", "name"),
    [
        ("org.freedesktop.NetworkManager", "NetworkManager"),
        ("org.freedesktop.login1", "logind"),
        ("org.mpris.MediaPlayer2.firefox.instance_1_42", "firefox"),
    ],
)
def test_a_service_goes_by_its_everyday_name(session_bus, service, name):
    with pytest.raises(bus.Absent, match=f"^{name} isn't running"):
        bus.Remote("SESSION", service, "/", "org.example.Any").call("Hello")
