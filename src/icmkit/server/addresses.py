"""Choose the one address, besides loopback, that `--lan` listens on."""

import re
from ipaddress import ip_address, ip_network

import ifaddr

from icmkit.core.errors import InputError, quoted
from icmkit.core.option_names import option
from icmkit.core.words import listed

# The private ranges, with those that Wi-Fi routers use most at the front.
_PRIVATE = tuple(map(ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
# VPNs, containers and virtual machines have private addresses too, but do not lead to the room.
_NOT_A_ROOM = re.compile(
    r"^(lo\d*$|br-|bridge|cni|docker|ipsec|lx[cd]|podman|ppp|tap|u?tun|veth|virbr|wg|zt)"
    r"|hyper-v|tailscale|tunnel|vbox|virtualbox|vmnet|vmware|vpn|wireguard|zerotier",
    re.IGNORECASE,
)


def private_addresses() -> dict[str, str]:
    """This machine's private IPv4 addresses, the likeliest first, each with its adapter's name."""
    found = {
        ip.ip: adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    }
    return {
        address: adapter
        for network in _PRIVATE
        for address, adapter in found.items()
        if ip_address(address) in network
    }


def room_address(wanted: str | None = None) -> str | None:
    """The address that was asked for, or else the likeliest. None if no network is a room's."""
    private = private_addresses()
    if wanted is None:
        rooms = (address for address, adapter in private.items() if not _NOT_A_ROOM.search(adapter))
        return next(rooms, None)
    if wanted not in private:
        cure = f"It has {listed(list(private))}." if private else "It is on no private network."
        raise InputError(
            f"{option('address')} is {quoted(wanted)}, which is not a private address of this "
            f"machine. {cure}",
            field="address",
        )
    return wanted
