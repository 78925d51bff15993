"""Radios, backlight and lock, against python-dbusmock and a stand-in for the kernel's files."""

import pytest
from support.services import do, guess

from pomelo_assistant.desktop import backlight, logind, radios


@pytest.fixture(autouse=True)
def kernel(home, monkeypatch):
    """Returns a way to add a device. The machine's own are out of reach."""
    monkeypatch.setattr(backlight, "DEVICES", home / "backlight")
    monkeypatch.setattr(radios, "KILL_SWITCHES", home / "rfkill")
    monkeypatch.setattr(radios, "RFKILL", home / "rfkill-device")

    def add(path, **files):
        (home / path).mkdir(parents=True)
        for name, value in files.items():
            (home / path / name).write_text(f"{value}\n")
        return home / path

    return add


@pytest.fixture
def session(system_service, monkeypatch):
    manager = system_service("logind", logind.SERVICE, logind.MANAGER.path)
    (path,) = manager.call("AddSession", "ssusb", "c1", "seat0", 1000, "user", True)
    monkeypatch.setenv("XDG_SESSION_ID", "c1")

    def implement(method, signature, code):
        interface = f"{logind.SERVICE}.Session"
        manager._replace(path=path).call(
            "AddMethod", "sssss", interface, method, signature, "", code
        )

    return implement


def test_wifi(system_service):
    assert "network-manager" in do("set_wifi", on=True).reply
    mock = system_service("networkmanager", radios.NM, "/org/freedesktop")
    assert "no Wi-Fi adapter" in do("system_status", topic="wifi").reply
    (device,) = mock.call("AddWiFiDevice", "ssi", "wifi", "wlan0", 100)
    point = (device, "ap", "Cafe", "00:00:00:00:00:01", 2, 2425, 5400, 80, 0x100)
    (point,) = mock.call("AddAccessPoint", "ssssuuuyu", *point)
    (profile,) = mock.call("AddWiFiConnection", "ssss", device, "Cafe", "Cafe", "wpa-psk")
    mock.call("AddActiveConnection", "assssu", [device], profile, point, "Cafe", 2)
    assert do("system_status", topic="wifi").reply == "Wi-Fi is on. You're connected to “Cafe”."

    assert guess("I'm tired", "set_wifi", on=False)
    assert not guess("get me online", "set_wifi", on=True)
    assert radios.NETWORK.get("WirelessEnabled")
    assert do("set_wifi", on=False).reply == "Wi-Fi is off now."
    assert not radios.NETWORK.get("WirelessEnabled")
    assert do("undo").ok
    assert radios.NETWORK.get("WirelessEnabled")
    radios.NETWORK.set("WirelessHardwareEnabled", "b", False)
    assert "hardware switch" in do("set_wifi", on=True).reply


def test_bluetooth_with_no_system_bus():
    assert "bluez" in do("set_bluetooth", on=True).reply


def test_bluetooth(system_service, kernel):
    assert "bluez" in do("set_bluetooth", on=True).reply
    mock = system_service("bluez5", "org.bluez", "/")._replace(interface="org.bluez.Mock")
    assert "no Bluetooth adapter" in do("set_bluetooth", on=True).reply
    (path,) = mock.call("AddAdapter", "ss", "hci0", "computer")
    adapter = mock._replace(path=path, interface=radios.ADAPTER)
    assert guess("I'm tired", "set_bluetooth", on=False)
    assert "already on" in do("set_bluetooth", on=True).reply
    assert do("set_bluetooth", on=False).ok
    assert not adapter.get("Powered")
    kernel("rfkill/rfkill0", type="bluetooth", soft=1)
    assert do("undo").ok
    assert adapter.get("Powered")
    assert radios.RFKILL.read_bytes() == bytes([0, 0, 0, 0, 2, 3, 0, 0])


def test_brightness_through_logind(session, kernel):
    assert "no backlight" in do("set_brightness", level=50).reply
    kernel("backlight/a", type="raw", brightness=1, max_brightness=9)
    level = (
        kernel("backlight/b", type="firmware", brightness=500, max_brightness=1000) / "brightness"
    )
    file = f"f'{backlight.DEVICES}/{{args[1]}}/brightness'"
    session("SetBrightness", "ssu", f"open({file}, 'w').write(str(int(args[2])))")
    assert do("set_brightness", change=20).reply == "Brightness is at 70% now."
    assert "5% now. Any lower" in do("set_brightness", level=0).reply
    assert "already" in do("set_brightness", change=-100).reply
    assert level.read_text() == "50"
    assert do("undo").ok
    assert level.read_text() == "700"


def test_a_coarse_backlight_through_brightnessctl(stand_in, kernel):
    level = kernel("backlight/a", type="raw", brightness=2, max_brightness=4) / "brightness"
    log = stand_in("brightnessctl", f"echo $4 > '{level}'")
    assert do("set_brightness", change=-10).reply == "Brightness is at 25% now."
    assert log.read_text().split() == ["-d", "a", "set", "1"]
    do("set_brightness", level=0)
    assert level.read_text() == "1\n"


def test_a_write_that_does_not_take_is_a_failure(stand_in, kernel):
    kernel("backlight/a", type="raw", brightness=50, max_brightness=100)
    stand_in("brightnessctl")
    result = do("set_brightness", level=80)
    assert (result.ok, result.reply) == (
        False,
        "I tried, but it didn't change. Brightness is at 50%.",
    )


def test_a_lock_counts_only_when_it_is_seen(session):
    assert not do("lock_screen").ok
    session("Lock", "", "self.UpdateProperties('', {'LockedHint': dbus.Boolean(True)})")
    assert guess("good night", "lock_screen")
    assert not logind.own_session().get("LockedHint")
    assert do("lock_screen").ok


def test_a_refusal_is_put_plainly(session):
    denied = "org.freedesktop.DBus.Error.AccessDenied"
    session("Lock", "", f"raise dbus.exceptions.DBusException('Sender :1.7', name='{denied}')")
    assert do("lock_screen").reply.startswith("logind doesn't allow that")


def test_a_desktops_own_locker(stand_in, monkeypatch):
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "Pomelo")
    log = stand_in("pomelo-lock")
    assert do("lock_screen").ok
    assert log.exists()
    stand_in("pomelo-lock", "sleep 0.4; exit 1")
    assert not do("lock_screen").ok
