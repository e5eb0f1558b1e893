"""What the tests of the app share: a host for its site, and a way to put questions to it."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

UNDER = "/some/path/"


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        if not self.path.startswith(UNDER) or self.server.refuses(self.path):
            return self.send_error(404)
        self.path = self.path[len(UNDER) - 1 :]
        self.server.served.append(self.path)
        return super().do_GET()

    def end_headers(self):
        self.send_header("cache-control", "no-store")
        super().end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def hosted(folder, port=0, served=None, refuses=lambda path: False):
    """The address of a folder, under a path on the loopback. The paths that are asked for are added to `served`."""
    with ThreadingHTTPServer(("127.0.0.1", port), partial(_Handler, directory=folder)) as server:
        server.served, server.refuses = [] if served is None else served, refuses
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{UNDER}"
        finally:
            server.shutdown()


def in_module(page, module, function, *arguments):
    """What a JavaScript function gives for one of the page's own modules, and then the arguments."""
    address = f"new URL('{module}', document.querySelector('script').src)"
    return page.evaluate(f"async (given) => ({function})(await import({address}), ...given)", list(arguments))


def until(page, condition, seconds=120):
    """Wait for a condition on the app's `site`."""
    for _ in range(seconds * 10):
        if in_module(page, "pocket/site.js", f"({{ site }}) => {condition}"):
            return
        page.wait_for_timeout(100)
    raise AssertionError(f"Not {condition}: {in_module(page, 'pocket/site.js', '({ site }) => site')}")


def ask(page, method, path, question):
    """The engine's status and text."""
    function = """async ({ askEngine }, method, path, question) => {
        const { status, response } = await askEngine(method, path, JSON.stringify(question));
        return [status, await response.text()];
    }"""
    return tuple(in_module(page, "pocket/engine.js", function, method, path, question))
