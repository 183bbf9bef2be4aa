"""The committed OpenAPI document. `make openapi` runs this module to write it anew."""

import json

from poker_dice.app import create_app
from tests.support.servers import ROOT

PATH = ROOT / "openapi" / "openapi.json"


def committed():
    return json.loads(PATH.read_text("utf-8"))


if __name__ == "__main__":
    PATH.write_text(
        json.dumps(create_app().openapi(), indent=2, ensure_ascii=False) + "\n", "utf-8"
    )
