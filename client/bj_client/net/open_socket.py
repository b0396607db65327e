"""Opening a WebSocket, with plain words for each way that it fails."""

import socket
import ssl
from pathlib import Path

from websockets.asyncio import client as websocket
from websockets.exceptions import InvalidStatus, WebSocketException

from bj_game.text import clean
from bj_protocol.command_line import Failure, UsageError

_LARGEST_FRAME = 1024 * 1024
_OPEN_SECONDS = 8
_CLOSE_SECONDS = 2
_PING_SECONDS = 10
_WRONG_NAME, _OUT_OF_DATE = (62, 64), (9, 10)  # OpenSSL's X509_V_ERR codes.


class ConnectionLost(Failure):
    """The server cannot be reached, or has gone. `may_retry` is false if trying again cannot help."""

    def __init__(self, message: str, may_retry: bool = True) -> None:
        super().__init__(message)
        self.may_retry = may_retry


class _Direct(websocket.connect):
    def process_redirect(self, exc: Exception) -> Exception:
        """Follow no redirect: a token must go only to the address that the player gave."""
        return exc


async def open_socket(url: str, trust: str | Path | None = None) -> websocket.ClientConnection:
    """Connect to `url`. `trust` is a PEM file with the server's own certificate, or its authority's."""
    try:
        return await _Direct(
            url,
            ssl=_tls_context(trust) if url.startswith("wss:") else None,
            proxy=None,
            compression=None,
            max_size=_LARGEST_FRAME,
            open_timeout=_OPEN_SECONDS,
            close_timeout=_CLOSE_SECONDS,
            ping_interval=_PING_SECONDS,
            ping_timeout=_PING_SECONDS,
        )
    except (OSError, ValueError, WebSocketException) as error:
        raise _explain(url, error, trust) from None


def _tls_context(trust: str | Path | None) -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=trust)
    except OSError as error:
        raise UsageError(f"Cannot read a PEM certificate from {trust} for --trust: {error.strerror}.") from None


def _explain(url: str, error: Exception, trust: str | Path | None) -> ConnectionLost:
    if isinstance(error, ssl.SSLCertVerificationError):
        advice = _certificate_advice(error.verify_code, trust)
        return ConnectionLost(f"The certificate of {url} is not trusted ({error.verify_message}). {advice}", False)
    if isinstance(error, ssl.SSLError):
        return ConnectionLost(f"{url} does not speak TLS. Try ws:// in place of wss://.", False)
    if isinstance(error, InvalidStatus):
        status = error.response.status_code
        is_ours = any(kind.startswith("text/plain") for kind in error.response.headers.get_all("Content-Type"))
        words = clean(bytes(error.response.body[:100]).decode(errors="replace")).strip() if is_ours else ""
        words = words or (
            "A proxy answered, but the server behind it may be down." if status >= 500 else "Check the path."
        )
        return ConnectionLost(f"{url} refused the connection (HTTP {status}). {words}", status == 429 or status >= 500)
    if isinstance(error, socket.gaierror | ValueError):
        return ConnectionLost(f"Cannot find the host of {url}. Check the address, or play alone with --solo.")
    if isinstance(error, WebSocketException | ConnectionResetError):
        other = "ws://" if url.startswith("wss:") else "wss://"
        return ConnectionLost(f"{url} did not answer as a bj-server. Check the port, and whether it needs {other}.")
    return ConnectionLost(f"No server answers at {url}. Start one with bj-server, or play alone with bj-client --solo.")


def _certificate_advice(code: int, trust: str | Path | None) -> str:
    if code in _WRONG_NAME:
        return "Use the name or address that it was made for, or ask the host for one with this name."
    if code in _OUT_OF_DATE:
        return "Check this machine's date, or ask the host to renew it."
    if trust:
        return f"It does not come from {trust}: ask the host for the current file."
    return "If it is the host's own, get a copy and give it with --trust FILE."
