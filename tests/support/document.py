"""The committed OpenAPI document. `make openapi` runs this module to write it anew."""

import json

from poker_dice.app import create_app
from tests.support.examples import record_examples
from tests.support.servers import ROOT

PATH = ROOT / "openapi" / "openapi.json"
EXAMPLES = ROOT / "service" / "poker_dice" / "api" / "openapi" / "examples.json"


def committed():
    return json.loads(PATH.read_text("utf-8"))


def _write(path, value):
    path.write_text(json.dumps(value, indent=2, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    # Emptied first, since it may name an answer that a route has lost.
    _write(EXAMPLES, {"problems": {}, "operations": {}})
    _write(EXAMPLES, record_examples(create_app().openapi()))
    _write(PATH, create_app().openapi())
