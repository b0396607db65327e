"""Input that is nearly right, which finds more than noise does."""

import json
from dataclasses import dataclass

from hypothesis import settings
from hypothesis import strategies as st

from bj_game.text import clean


@dataclass(frozen=True)
class Raw:
    """A value to be written as it stands, since no encoder would write it."""

    text: str

    def __repr__(self):
        return f"Raw({self.text[:12]!r}, {len(self.text)} long)"


ZEROS = "0\u0660\u06f0\u0966\uff10"
ODD_CHARACTERS = "\x00\t\n\r\x1b\x7f\x85\xa0\u2028\u202e\ufeff\ud800\udcff\u0301\u0665²½ßİ\ufdfa😀 \"'\\%:@#?[].,-_$0"
ODD_NUMBERS = [0, 1, -1, 2, 7, 100, -100, 150, 2**31, 2**63, -(2**63) - 1, 10**30, 10**400, -(10**400), 0.5, 1.0, 1e308]
ODD_TEXTS = ["", " ", "1", "\u0665", "true", "AS", "a\x00b", "a\nb", "\ud800", "x" * 2000]
ODD_SHAPES = [None, True, False, [], {}, [None], [[]], [""], {"": None}, float("nan"), float("inf")]
LONGEST_NUMBER = Raw("9" * 4300)
UNWRITABLE = [LONGEST_NUMBER, Raw("9" * 5000), Raw("1e999"), *(Raw("[" * n + "]" * n) for n in (300, 3000))]

odd_text = st.sampled_from(ODD_TEXTS) | st.text(st.sampled_from(ODD_CHARACTERS) | st.characters(), max_size=8)
odd_values = st.one_of(odd_text, *map(st.sampled_from, (ODD_NUMBERS, ODD_SHAPES, UNWRITABLE)))


def examples(share):
    """Run a multiple of the profile's examples."""
    return settings(max_examples=round(settings().max_examples * share))


def is_one_line(message):
    """Tell whether a refusal is short, and safe to show on one line."""
    return 0 < len(message) < 700 and clean(message) == message


def in_digits(text, zero):
    """Write the digits in the script whose zero this is."""
    return text.translate({ord("0") + n: ord(zero) + n for n in range(10)})


def as_json(value):
    if isinstance(value, dict):
        return "{" + ",".join(f"{json.dumps(key)}:{as_json(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(as_json, value)) + "]"
    return value.text if isinstance(value, Raw) else json.dumps(value)


@st.composite
def mistyped(draw, text):
    """The text with something put in, a piece taken out, its end cut off, or its digits in another script."""
    at = draw(st.integers(0, len(text)))
    slips = [text[:at] + text[at + 1 :], text[:at], text.swapcase(), in_digits(text, draw(st.sampled_from(ZEROS)))]
    return draw(st.sampled_from(ODD_CHARACTERS).map(lambda odd: text[:at] + odd + text[at:]) | st.sampled_from(slips))


@st.composite
def damaged(draw, saved):
    """The bytes with a stretch replaced, or their end cut off."""
    at = draw(st.integers(0, len(saved)))
    return saved[:at] + draw(st.binary(max_size=3)) + saved[at + draw(st.sampled_from([0, 1, 9, len(saved)])) :]


@st.composite
def mutated(draw, sample, values=odd_values):
    """A copy of the sample with one or two of its parts dropped, repeated, renamed or replaced."""
    copy = json.loads(json.dumps(sample))
    for _ in range(draw(st.sampled_from([1, 1, 1, 2]))):
        if places := list(_places(copy)):
            _change(draw, *places[draw(st.integers(0, 2**16)) % len(places)], values)
    return copy


def _places(value):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from _places(value[key])


def _change(draw, parent, key, values):
    how, old = draw(st.sampled_from(["alike", "alike", "replace", "replace", "drop", "add"])), parent[key]
    if how == "drop":
        del parent[key]
    elif how == "add" and isinstance(parent, list):
        parent.append(old)
    elif how == "add":
        parent[draw(mistyped(key))] = parent.pop(key)
    elif how == "alike" and type(old) in (str, int):
        parent[key] = draw(mistyped(old) if isinstance(old, str) else st.sampled_from(ODD_NUMBERS))
    else:
        new = draw(values)
        parent[key] = json.loads(json.dumps(new)) if isinstance(new, list | dict) else new
