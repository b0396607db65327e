"""Reads examples out of the manual, so that they are tested."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def page(path):
    return (ROOT / path).read_text(encoding="utf-8")


def blocks(path, language):
    return re.findall(rf"```{language}\n(.*?)```", page(path), re.DOTALL)
