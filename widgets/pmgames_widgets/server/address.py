"""Where the server listens, and how other devices find it."""

import errno
import socket
from ipaddress import ip_address

import psutil

from pmgames.errors import InputError

EVERYWHERE = ("0.0.0.0", "::", "")
NOT_THE_ROOM = ("docker", "br-", "veth", "virbr", "vbox", "virtualbox", "vmnet", "vmware", "tun", "utun", "wg", "tail")

TROUBLE = (
    "The phone must be on the same Wi-Fi as this computer: not a guest network, mobile data or a VPN.",
    "Type the whole address as shown: http:// and https:// are not the same.",
    "If this computer’s firewall asks about Python, allow it on this network.",
    "Some school networks keep devices apart. Then use a phone’s hotspot or a small router of your own.",
)


def listen(host: str, port: int) -> list[socket.socket]:
    from tornado.netutil import bind_sockets

    try:
        return bind_sockets(port, host, backlog=512)
    except UnicodeError:
        raise InputError(f"Cannot serve on {host}, which is not an address.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            problem = f"Port {port} is in use, perhaps by another pmgames. Stop that, or choose another with --port."
        elif error.errno == errno.EACCES:
            problem = f"This user may not open port {port}. Choose another with --port."
        else:
            problem = f"Cannot serve on {host}, which must be an address of this computer: {error.strerror}."
        raise InputError(problem) from None


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def url(host: str, port: int, base: str) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}{base}"


def room_hosts(host: str) -> list[str]:
    """The addresses at which other devices could reach `host`, likeliest first. Nothing is sent to find them."""
    if host not in EVERYWHERE:
        return [] if is_loopback(host) else [host]
    up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = [
        (name.lower().startswith(NOT_THE_ROOM), not name.lower().startswith(("w", "en")), entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET and not entry.address.startswith(("127.", "169.254."))
    ]
    return [address for *_, address in sorted(found)]
