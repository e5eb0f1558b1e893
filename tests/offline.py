"""Run commands in this network namespace, and print as JSON every attempt that they made to use the network.

The kernel does the counting, so it sees native code and other processes, whether or not they obey the proxy.
"""

import fcntl
import json
import os
import socket
import socketserver
import struct
import subprocess
import sys
import threading
from pathlib import Path

SET_FLAGS, UP = 0x8914, 1  # SIOCSIFFLAGS and IFF_UP
COUNTERS = ("IpOutRequests", "IpOutNoRoutes", "Ip6OutRequests", "Ip6OutNoRoutes")

asked = []


class Proxy(socketserver.StreamRequestHandler):
    """Notes what it is asked for, and hangs up."""

    def handle(self):
        asked.append(self.rfile.readline().decode(errors="replace").strip())


def packets():
    """How many were sent in this namespace, or could not be for want of a route."""
    names, values = (line.split() for line in Path("/proc/net/snmp").read_text().splitlines()[:2])
    counts = {f"Ip{name}": value for name, value in zip(names, values, strict=True)}
    if (six := Path("/proc/net/snmp6")).exists():
        counts |= dict(map(str.split, six.read_text().splitlines()))
    return sum(int(counts.get(name, 0)) for name in COUNTERS)


def main(commands):
    assert [name for _, name in socket.if_nameindex()] == ["lo"], "There is a way out of this namespace."
    with socket.socket() as handle:
        fcntl.ioctl(handle, SET_FLAGS, struct.pack("16sH22x", b"lo", UP))
    proxy = socketserver.ThreadingTCPServer(("127.0.0.1", 0), Proxy)
    threading.Thread(target=proxy.serve_forever, daemon=True).start()
    address = f"http://127.0.0.1:{proxy.server_address[1]}"
    os.environ.update(dict.fromkeys(("http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY"), address))
    before = packets()
    for command in commands:
        subprocess.run([sys.executable, *command], stdout=sys.stderr, check=True)
    print(json.dumps({"packets": packets() - before, "asked": asked}))


if __name__ == "__main__":
    main(json.loads(sys.argv[1]))
