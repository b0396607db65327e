"""What the client remembers: the player's name, and a token for each server and name."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import platformdirs
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from bj_game.errors import Refusal
from bj_game.text import quote
from bj_protocol.command_line import Failure, user_folder
from bj_protocol.model import describe
from bj_protocol.names import check_name, name_key

PROFILE_VERSION = 1


class Key(BaseModel):
    """A name's token at one server, and the addresses that the player has agreed to send it to."""

    model_config = ConfigDict(defer_build=True, extra="allow")

    token: str = Field(repr=False)
    places: list[str]


class _Versioned(BaseModel):
    model_config = ConfigDict(defer_build=True, extra="allow")  # What is not understood may be a token, so it stays.

    version: int = PROFILE_VERSION


class _Saved(_Versioned):
    name: str | None = None
    keys: dict[str, dict[str, Key]] = Field(default_factory=dict)


class Profile:
    """A JSON file that only its user can read. Several clients may use it at once."""

    def __init__(self, path: Path | None = None) -> None:
        path = path or user_folder(platformdirs.user_config_path, "XDG_CONFIG_HOME") / "profile.json"
        self.path = Path(os.path.realpath(path))  # A link stays a link, and the file that it names is replaced.

    def name(self) -> str | None:
        """Return the name that the player first gave, unless it has been changed into one that no server takes."""
        with suppress(Refusal):
            return check_name(self._read().name or "")
        return None

    def remember_name(self, name: str) -> None:
        """Keep the name to use when none is given."""
        with self._editing() as saved:
            saved.name = name

    def key(self, server_id: str, name: str) -> Key | None:
        """Return what is kept for a name at a server."""
        return self._read().keys.get(server_id, {}).get(name_key(name))

    def keep(self, server_id: str, name: str, token: str, place: str, *, replace: bool) -> Key:
        """Keep a token, unless one is kept already and `replace` is false, and allow it to go to `place`."""
        with self._editing() as saved:
            key = saved.keys.setdefault(server_id, {}).setdefault(name_key(name), Key(token=token, places=[place]))
            if replace and key.token != token:
                key.token, key.places = token, []
            if key.token == token and place not in key.places:
                key.places.append(place)
        return key

    def forget(self, server_id: str, name: str) -> None:
        """Drop a token that never opened an account."""
        with self._editing() as saved:
            saved.keys.get(server_id, {}).pop(name_key(name), None)

    def _read(self) -> _Saved:
        try:
            fields = json.loads(self.path.read_bytes(), object_pairs_hook=_each_key_once)
            if _Versioned.model_validate(fields).version > PROFILE_VERSION:
                raise Failure(f"{self.path} was written by a newer bj-table. Upgrade to use it.")
            saved = _Saved.model_validate(fields)
            saved.model_dump_json()  # It must be fit to be written back.
        except FileNotFoundError:
            return _Saved()
        except (OSError, ValueError, RecursionError) as error:
            advice = f"Mend it, or move it away. {_cause(error)}"
            raise Failure(f"Cannot read {self.path}, which holds your tokens. {advice}") from None
        return saved

    @contextmanager
    def _editing(self) -> Iterator[_Saved]:
        import filelock  # Most starts only read, and are quicker without this.

        draft = self.path.with_suffix(".new")
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            with filelock.FileLock(self.path.with_suffix(".lock"), mode=0o600):
                saved = self._read()
                yield saved
                with open(draft, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
                    file.write(saved.model_dump_json(indent=1).encode())
                    file.flush()
                    os.fsync(file.fileno())
                draft.replace(self.path)
        except OSError as error:
            raise Failure(f"Cannot keep your token in {self.path}: {error.strerror}.") from None


class _RepeatedKey(ValueError):
    """JSON keeps only the last of two equal keys, which would lose the tokens under the first."""


def _each_key_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise _RepeatedKey(key)
        fields[key] = value
    return fields


def _cause(error: Exception) -> str:
    """Say what is wrong with the file, without showing a token."""
    if isinstance(error, OSError):
        return f"{error.strerror}."
    if isinstance(error, json.JSONDecodeError):
        return f"Its JSON breaks at line {error.lineno}, column {error.colno}."
    if isinstance(error, _RepeatedKey):
        return f"It has the key {quote(error)} twice."
    if isinstance(error, ValidationError):
        return describe(error, (), in_full=True) if error.errors()[0]["loc"] else "It is not a JSON object."
    return "It has text that is not Unicode, or a value that is too long or too deep."
