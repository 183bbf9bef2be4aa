"""The committed OpenAPI documents. `make openapi` runs this module to write them anew."""

import json

from poker_dice.api.openapi.portable import make_portable
from poker_dice.app import create_app
from tests.support.examples import record_examples
from tests.support.servers import ROOT

PATH = ROOT / "openapi" / "openapi.json"
PORTABLE = ROOT / "openapi" / "openapi-portable.json"
EXAMPLES = ROOT / "service" / "poker_dice" / "api" / "openapi" / "examples.json"


def committed(path=PATH):
    return json.loads(path.read_text("utf-8"))


def with_enums(document):
    """A copy with each `x-extensible-enum` in standard keywords, for tools that know no others."""

    def spell_out(part):
        if known := part.pop("x-extensible-enum", None):
            any_value = {"type": part.pop("type")}
            part["anyOf"] = [any_value | {"enum": known}, any_value]
        return part

    return json.loads(json.dumps(document), object_hook=spell_out)


def _write(path, value):
    path.write_text(json.dumps(value, indent=2, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    # Emptied first, since it may name an answer that a route has lost.
    _write(EXAMPLES, {"problems": {}, "operations": {}})
    _write(EXAMPLES, record_examples(create_app().openapi()))
    _write(PATH, create_app().openapi())
    _write(PORTABLE, make_portable(committed()))
