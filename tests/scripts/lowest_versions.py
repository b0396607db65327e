"""Prints each dependency pinned to the lowest version that pyproject.toml allows."""

import re
import tomllib
from pathlib import Path

for dependency in tomllib.loads(Path("pyproject.toml").read_text())["project"]["dependencies"]:
    print(re.sub(r">=([\d.]+)(,<[\d.]+)?", r"==\1", dependency))
