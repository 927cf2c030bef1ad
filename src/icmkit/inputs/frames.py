"""The layout that the lines of a long text share, as one pattern.

Matching it is many times quicker than taking each line apart, and gives the same name and amount.
A line that does not match is still taken apart.
"""

import re
from collections import Counter

from icmkit.inputs.line import NUMBERED_NAME, Style, parse_line

# Words that start with a capital, since a last word like "has" or "with" is no part of the name.
_WORD = r"[A-Z][^\W_]*(?:['’-][^\W\d_]+)*"
_NAME = rf"{_WORD}(?: {_WORD}){{0,3}}|[a-z]\w*"
_AMOUNT = r"[0-9]{1,12}(?:,[0-9]{3})*(?:\.[0-9]{1,2})?[kM]?"


def frame_of(sample: list[str], style: Style) -> re.Pattern[str] | None:
    frames = Counter(_frame(line, style) for line in sample)
    frame = frames.most_common(1)[0][0]
    return re.compile(frame) if frame else None


def _frame(line: str, style: Style) -> str | None:
    if re.fullmatch(_AMOUNT, line):
        return f"(?P<name>)(?P<amount>{_AMOUNT})"
    parsed = parse_line(line, style)
    if not (parsed.label and parsed.amount and parsed.shape) or parsed.unknown or parsed.fault:
        return None
    before, _, rest = line.partition(parsed.label)
    between, _, after = rest.partition(parsed.amount)
    if parsed.shape.order != "name first" or not between:
        return None
    # After a colon any number is part of the name. Elsewhere only that of "Player 7" surely is.
    name = _NAME if parsed.shape.lead != ":" else rf"(?:{_NAME})(?: [0-9]{{1,9}})?"
    if NUMBERED_NAME.fullmatch(parsed.label) and parsed.shape.lead != " ":
        name += rf"|{_any_number(parsed.label)}"
    parts = map(_any_number, (before, between, after))
    return "{}(?P<name>{name}){}(?P<amount>{amount}){}".format(*parts, name=name, amount=_AMOUNT)


def _any_number(text: str) -> str:
    return "[0-9]+".join(map(re.escape, re.split(r"[0-9]+", text)))
