"""What a lab command has found, for people and for programs."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Report:
    """`text` is printed unless `--json` asks for `data`. A `failure` is then the command's error."""

    data: dict[str, Any]
    text: str
    failure: str | None = None
