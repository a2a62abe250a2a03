"""Where the server listens, and how other devices find it."""

import errno
import socket
from ipaddress import ip_address

import psutil

from pmgames.errors import InputError

EVERYWHERE = ("0.0.0.0", "::", "")
NOT_THE_ROOM = ("docker", "br-", "veth", "virbr", "vbox", "virtualbox", "vmnet", "vmware", "tun", "utun", "wg", "tail")


def listen(host: str, port: int) -> list[socket.socket]:
    from tornado.netutil import bind_sockets

    try:
        if port and _answers("127.0.0.1" if host in EVERYWHERE else host, port):
            raise OSError(errno.EADDRINUSE, "in use")
        return bind_sockets(port, host, backlog=2048)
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


def _answers(host: str, port: int) -> bool:
    """Windows and macOS let a server on 0.0.0.0 share its port with one on 127.0.0.1, and each gets some visitors."""
    if not is_loopback(host):
        return False
    try:
        socket.create_connection((host, port), timeout=0.3).close()
    except OSError:
        return False
    return True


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
