"""Prints the JSON Schema of every message: `python -m bj_protocol.schema`."""

import json

from pydantic import TypeAdapter

from bj_protocol import PROTOCOL_VERSION
from bj_protocol.replies import AnyReply
from bj_protocol.requests import request_adapter


def schema_text() -> str:
    """Return the schema, with a client's frames under `$defs/request` and the server's under `$defs/reply`."""
    definitions = {}
    for side, adapter in (("request", request_adapter()), ("reply", TypeAdapter(AnyReply))):
        schema = adapter.json_schema(ref_template=f"#/$defs/{side}.{{model}}")
        for name, definition in schema.pop("$defs").items():
            if "type" in definition["properties"]:
                definition["required"] = sorted({"type", *definition.get("required", [])})
            if name == "TableView":
                definition["required"].append("seats")
            definitions[f"{side}.{name}"] = definition
        definitions[side] = schema
    document = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"bj-table protocol, version {PROTOCOL_VERSION}",
        "anyOf": [{"$ref": "#/$defs/request"}, {"$ref": "#/$defs/reply"}],
        "$defs": definitions,
    }
    return json.dumps(document, indent=1, sort_keys=True) + "\n"


if __name__ == "__main__":
    print(schema_text(), end="")
