"""Which names are valid, and comparing them by what they show."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from poker_dice.errors import invalid

MAX_NAME = 40

# Line and paragraph separators, and the marks that reverse the direction of the text around them.
_LAYOUT_CONTROLS = frozenset(map(chr, [*range(0x2028, 0x202F), *range(0x2066, 0x206A)]))
# Besides format characters and spaces: Unicode's other default-ignorable code points, and the
# letters and symbols that are drawn as a blank, such as the Hangul fillers and the Braille blank.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0f\uffa0\ufff0-\ufff8"
    "\ufffc\U00013441\U00013442\U00016fe4\U0001d159\U000e0000-\U000e0fff]"
)


def tidy_name(given: str) -> str:
    """Raises InvalidRequest."""
    # Truncated first, since normalising some long texts is slow. No name shrinks tenfold.
    name = unicodedata.normalize("NFC", given.strip()[: 10 * MAX_NAME])
    kinds = {unicodedata.category(character) for character in name}
    if "Cs" in kinds:
        raise invalid(
            (), "invalid_unicode", "Use valid Unicode: this has half of a surrogate pair."
        )
    if not 1 <= len(name) <= MAX_NAME:
        detail = f"A name has 1 to {MAX_NAME} characters. Leave it out for the default."
        raise invalid((), "wrong_length", detail, min=1, max=MAX_NAME)
    if not visible_part(name):
        raise invalid((), "blank_name", "A name must show something. Leave it out for the default.")
    if "Cc" in kinds or not _LAYOUT_CONTROLS.isdisjoint(name):
        detail = "A name has no line breaks, tabs or other control characters."
        raise invalid((), "control_character", detail)
    return name


@lru_cache(maxsize=1024)
def visible_part(name: str) -> str:
    """Only for comparing. A name is stored with its joiners, which emoji and Persian need.

    Spaces are left out too, since a font may draw a blank character as a space or as nothing.
    """
    shown = (each for each in name if unicodedata.category(each) not in ("Cf", "Zs"))
    return unicodedata.normalize("NFC", _BLANK.sub("", "".join(shown)))


def distinguish_name(names: Sequence[str], seat: int) -> str:
    """The seat's name, with its number if another seat's name looks the same."""
    visible = list(map(visible_part, names))
    return names[seat] if visible.count(visible[seat]) == 1 else f"{names[seat]} #{seat + 1}"
