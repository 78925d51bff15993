"""Which addresses a distant agent's page may reach. Only loopback ones are ever connected to."""

import socket
from ipaddress import ip_address

import pytest

from pomelo_assistant.ui.overlays.fence import Fence, are_neighbours, is_public

LOCAL = """127.0.0.1 127.8.8.8 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1
224.0.0.251 255.255.255.255 :: ::1 fe80::1 fd00::1 fec0::1 ff02::1 ::127.0.0.1 ::ffff:127.0.0.1
::ffff:100.64.0.1 64:ff9b::10.0.0.1 2002:c0a8:101::""".split()  # noqa: SIM905


@pytest.mark.parametrize("address", LOCAL)
def test_a_local_address_is_not_public_however_it_is_spelled(address):
    assert not is_public(ip_address(address))


@pytest.mark.parametrize("address", ["11.1.2.3", "2600:1::1", "64:ff9b::11.1.2.3"])
def test_the_rest_are(address):
    assert is_public(ip_address(address))


def test_a_public_address_beside_our_own_is_a_neighbour():
    own = ip_address("2001:db8:1:100::5")
    assert are_neighbours(own, own) and are_neighbours(ip_address("2001:db8:1:101::1"), own)
    assert not are_neighbours(ip_address("2001:db8:2::1"), own)


def test_the_proxy_serves_only_who_has_its_password():
    with Fence() as fence, socket.create_connection(fence.server_address, 20) as stranger:
        stranger.sendall(b"\5\1\2" + b"\1\4pomi\5guess")
        assert stranger.makefile("rb").read() == b"\5\2\1\1"
