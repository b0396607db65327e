"""What the client remembers: the player's name, and a token for each server and name."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs
from pydantic import BaseModel, ConfigDict, Field

from bj_protocol.command_line import Failure, user_folder
from bj_protocol.names import name_key

PROFILE_VERSION = 1


class Key(BaseModel):
    """A name's token at one server, and the addresses that the player has agreed to send it to."""

    model_config = ConfigDict(defer_build=True)

    token: str = Field(repr=False)
    places: list[str]


class _Saved(BaseModel):
    model_config = ConfigDict(defer_build=True)

    version: int = PROFILE_VERSION
    name: str | None = None
    keys: dict[str, dict[str, Key]] = Field(default_factory=dict)


class Profile:
    """A JSON file that only its user can read. Several clients may use it at once."""

    def __init__(self, path: Path | None = None) -> None:
        path = path or user_folder(platformdirs.user_config_path, "XDG_CONFIG_HOME") / "profile.json"
        self.path = Path(os.path.realpath(path))  # A link stays a link, and the file that it names is replaced.

    def name(self) -> str | None:
        """Return the name that the player first gave."""
        return self._read().name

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
            saved = _Saved.model_validate(json.loads(self.path.read_bytes()))
        except FileNotFoundError:
            return _Saved()
        except (OSError, ValueError, RecursionError):
            raise Failure(f"Cannot read {self.path}, which holds your tokens. Mend it, or move it away.") from None
        if saved.version > PROFILE_VERSION:
            raise Failure(f"{self.path} was written by a newer bj-table. Upgrade to use it.")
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
