"""Fetching a recipe's page. Nothing but the command line ever does."""

import threading
import urllib.request
from concurrent.futures import Future
from http.client import HTTPException

from winegraph.errors import BadInput

SECONDS = 15
MAX_BYTES = 5_000_000


def fetch(address: str) -> bytes:
    """A socket's own time limit starts again with each byte, so the whole is timed from outside."""
    page: Future[bytes] = Future()
    threading.Thread(target=_get, args=(address, page), daemon=True).start()
    try:
        data = page.result(SECONDS)
    except TimeoutError:
        raise BadInput(f"{address} did not answer within {SECONDS} seconds.") from None
    except (OSError, HTTPException, ValueError) as error:
        raise BadInput(
            f"{address} cannot be fetched ({error}). Save the page, or paste the recipe into a file."
        ) from None
    if len(data) > MAX_BYTES:
        raise BadInput(f"{address} is larger than {MAX_BYTES // 1_000_000} MB, the most that is fetched.")
    return data


class _Redirects(urllib.request.HTTPRedirectHandler):
    def http_error_302(self, req, fp, code, msg, headers):  # type: ignore[no-untyped-def]
        fp.close()  # Or its body would be read, however large.
        return super().http_error_302(req, fp, code, msg, headers)

    http_error_301 = http_error_303 = http_error_307 = http_error_308 = http_error_302


def _get(address: str, page: Future[bytes]) -> None:
    request = urllib.request
    opener = request.OpenerDirector()  # Without the handlers for files and FTP.
    handlers = (request.ProxyHandler, request.UnknownHandler, request.HTTPHandler, request.HTTPSHandler, _Redirects)
    for handler in (*handlers, request.HTTPDefaultErrorHandler, request.HTTPErrorProcessor):
        opener.add_handler(handler())
    opener.addheaders = [("User-Agent", "Mozilla/5.0 (compatible; WineGraph)")]
    try:
        with opener.open(address, timeout=SECONDS) as response:
            page.set_result(response.read(MAX_BYTES + 1))
    except Exception as error:
        page.set_exception(error)
