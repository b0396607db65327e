"""Hands out the page: its own few files, read once, under a strict Content-Security-Policy."""

from http import HTTPStatus
from importlib import resources
from pathlib import PurePosixPath

from websockets.datastructures import Headers
from websockets.http11 import Response

# Stated here, since Windows can report a script as plain text.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
    " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
    " require-trusted-types-for 'script'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
    "Connection": "close",
}


class Page:
    """Only the last part of a path counts, so that the page works under any path that a proxy gives it."""

    def __init__(self) -> None:
        files = (file for file in resources.files("bj_web").iterdir() if PurePosixPath(file.name).suffix in _TYPES)
        self._files = {file.name: file.read_bytes() for file in files}

    def answer(self, path: str) -> Response:
        """Return the page, one of its files, a redirect that adds a slash, or 404."""
        name = path.partition("?")[0].rpartition("/")[2] or "index.html"
        if name in self._files:
            return _response(HTTPStatus.OK, self._files[name], _TYPES[PurePosixPath(name).suffix])
        if "." not in name and name.isprintable():
            return _response(HTTPStatus.FOUND, b"", "text/plain", Location=f"./{name}/")
        return _response(HTTPStatus.NOT_FOUND, b"There is no such file.\n", "text/plain")


def _response(status: HTTPStatus, body: bytes, kind: str, **more: str) -> Response:
    headers = _HEADERS | {"Content-Type": f"{kind}; charset=utf-8", "Content-Length": str(len(body))} | more
    return Response(status.value, status.phrase, Headers(headers), body)
