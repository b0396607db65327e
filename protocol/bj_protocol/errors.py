"""How a request is turned down, and how a connection is ended."""

from typing import Literal

ErrorCode = Literal[
    "bad_message",
    "hello_first",
    "bad_name",
    "name_taken",
    "already_connected",
    "wrong_password",
    "unsupported_version",
    "bad_settings",
    "table_exists",
    "no_such_table",
    "table_full",
    "already_seated",
    "illegal_action",
    "stale_decision",
    "bad_amount",
    "bad_deck",
    "not_practice",
    "rate_limited",
    "limit_reached",
    "storage_failed",
    "banned",
    "internal_error",
]

CLOSE_SHUTDOWN = 1001
CLOSE_POLICY = 1008
CLOSE_TAKEN_OVER = 4000
CLOSE_REVOKED = 4001


class Refusal(Exception):
    """Input that was turned down, and changed nothing: `code` is for programs, `message` for people."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message
