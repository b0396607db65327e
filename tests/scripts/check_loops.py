"""Fails if the given folders use `break` or `continue`: a helper that returns early says it better."""

import ast
import sys
from pathlib import Path

found = [
    f"{path}:{node.lineno}: {type(node).__name__.lower()}"
    for folder in sys.argv[1:]
    for path in sorted(Path(folder).rglob("*.py"))
    for node in ast.walk(ast.parse(path.read_bytes()))
    if isinstance(node, ast.Break | ast.Continue)
]
print("\n".join(found) or "No break or continue.")
sys.exit(bool(found))
