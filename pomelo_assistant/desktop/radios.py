"""Wi-Fi through NetworkManager, and Bluetooth through BlueZ."""

import struct
from pathlib import Path

from pomelo_assistant.desktop import bus
from pomelo_assistant.desktop.control import Switch
from pomelo_assistant.desktop.waiting import comes_true
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _

NM = "org.freedesktop.NetworkManager"
NETWORK = bus.Remote("SYSTEM", NM, "/org/freedesktop/NetworkManager", NM, "network-manager")
WIFI_DEVICE, ACTIVATED = 2, 100

BLUEZ = bus.Remote("SYSTEM", "org.bluez", "/", "org.freedesktop.DBus.ObjectManager", "bluez")
ADAPTER = "org.bluez.Adapter1"
KILL_SWITCHES = Path("/sys/class/rfkill")
RFKILL = Path("/dev/rfkill")
# struct rfkill_event: any index, RFKILL_TYPE_BLUETOOTH, RFKILL_OP_CHANGE_ALL, no blocks.
UNBLOCK_BLUETOOTH = struct.pack("IBBBB", 0, 2, 3, 0, 0)


def wifi() -> Switch:
    return Switch(_wifi_is_on, _turn_wifi)


def wifi_networks() -> list[str]:
    """For each Wi-Fi adapter, the name of the network that it has joined, or ""."""
    names = []
    for path in NETWORK.call("GetDevices")[0]:
        device = NETWORK._replace(path=path, interface=f"{NM}.Device").get_all()
        if device["DeviceType"] == WIFI_DEVICE:
            link = device.get("ActiveConnection", "/")
            joined = device["State"] == ACTIVATED and link != "/"
            connection = NETWORK._replace(path=link, interface=f"{NM}.Connection.Active")
            names.append(connection.get("Id") if joined else "")
    return names


def bluetooth() -> Switch:
    return Switch(lambda: any(_adapters().values()), _turn_bluetooth)


def _wifi_is_on() -> bool:
    network = NETWORK.get_all()
    return bool(network["WirelessEnabled"] and network["WirelessHardwareEnabled"])


def _turn_wifi(on: bool) -> None:
    if on and not NETWORK.get("WirelessHardwareEnabled"):
        raise Failure(_("Wi-Fi is off at a hardware switch or key, which I can't reach."))
    NETWORK.set("WirelessEnabled", "b", on)


def _adapters() -> dict[str, bool]:
    """Whether each is powered. A blocked adapter may not be listed at all."""
    # Asked first, as starting BlueZ on a machine with no adapter never answers.
    try:
        running = BLUEZ.service in bus.services("SYSTEM")
    except bus.Absent:
        running = False
    if not running:
        raise Failure(_("Bluetooth isn't running here. It needs an adapter and the package bluez."))
    objects = BLUEZ.call("GetManagedObjects")[0]
    found = {path: has[ADAPTER]["Powered"][1] for path, has in objects.items() if ADAPTER in has}
    if not found and not _bluetooth_blocked():
        raise Failure(_("This computer has no Bluetooth adapter."))
    return found


def _turn_bluetooth(on: bool) -> None:
    if on and _bluetooth_blocked():  # which is how GNOME and KDE turn it off
        RFKILL.write_bytes(UNBLOCK_BLUETOOTH)
        if comes_true(lambda: any(_adapters().values())):
            return
    for path in _adapters():
        BLUEZ._replace(path=path, interface=ADAPTER).set("Powered", "b", on)


def _bluetooth_blocked() -> bool:
    return any(
        (switch / "type").read_text() == "bluetooth\n" and (switch / "soft").read_text() == "1\n"
        for switch in KILL_SWITCHES.glob("*")
    )
