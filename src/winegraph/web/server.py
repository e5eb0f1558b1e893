"""Running the app under Uvicorn."""

import ipaddress
import logging
import multiprocessing
import os
import socket
import threading
from collections.abc import Sequence
from multiprocessing.process import BaseProcess
from pathlib import Path

import uvicorn
from fastapi import FastAPI

from winegraph.errors import BadInput
from winegraph.model import load
from winegraph.preferences import load_preferences
from winegraph.web import phone
from winegraph.web.app import LOCAL, create_app, sites


def serve(
    host: str, port: int, workers: int, model: Path | None, settings: Path | None, origins: Sequence[str] = ()
) -> None:
    allowed = " ".join(sites(origins))
    load(model, load_preferences(settings))  # A fault in either gets one message here, and not one from each worker.
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        socket.create_server(address, family=family).close()
    except (OSError, UnicodeError) as error:
        raise BadInput(f"Cannot listen on {host}, port {port} ({error}). Try another port or host.") from None
    listening = ipaddress.ip_address(address[0])
    name = f"[{host}]" if ":" in host else host
    # Behind a loopback address, a foreign Host header can only be another site's page that has rebound its name.
    hosts = [*LOCAL, name] if listening.is_loopback else ["*"]
    chosen = {"WINEGRAPH_HOSTS": " ".join(hosts), "WINEGRAPH_ORIGINS": allowed, "WINEGRAPH_MODEL": model or ""}
    os.environ.update({key: str(value) for key, value in chosen.items()})
    os.environ.update({"WINEGRAPH_SETTINGS": str(settings)} if settings else {})
    for line in greeting(host, listening, port):
        logging.getLogger("winegraph").info(line)
    uvicorn.run(
        f"{__name__}:worker", factory=True, host=str(address[0]), port=port, workers=workers, log_level="warning"
    )


def greeting(host: str, listening: phone.Address, port: int) -> list[str]:
    """Where to open the page on this machine and, if it is open to the network, on a phone."""
    here = phone.url("localhost" if listening.is_unspecified else host, port)
    lines = [f"WineGraph is at {here}. Ctrl+C stops it."]
    if not listening.is_loopback:
        lines += phone.invitation(phone.reachable(listening, phone.own_addresses()), port)
    return lines


def worker() -> FastAPI:
    """Each worker is a process of its own, so its settings come through the environment."""
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_end_with, args=(parent,), daemon=True).start()
    model = load(os.environ["WINEGRAPH_MODEL"] or None, load_preferences())
    return create_app(model, os.environ["WINEGRAPH_HOSTS"].split(), os.environ["WINEGRAPH_ORIGINS"].split())


def _end_with(parent: BaseProcess) -> None:
    """Uvicorn's workers would go on answering on the port after their parent was killed."""
    parent.join()
    os._exit(1)
