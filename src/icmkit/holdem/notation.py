"""Range notation, read strictly into a weight for each combination, and written back."""

import re
from collections.abc import Iterator
from itertools import groupby

import numpy as np

from icmkit.core.arrays import Floats, Ints
from icmkit.core.errors import InputError, quoted
from icmkit.core.notices import Notice
from icmkit.holdem import preflop
from icmkit.holdem.cards import (
    CLASS_NAMES,
    CLASS_OF,
    CLASS_SIZES,
    COMBOS,
    RANKS,
    card_names,
    class_index,
    combo_index,
    parse_cards,
)

_MOST_PARTS = 5000
_FLAGS = re.IGNORECASE | re.ASCII
_HAND = "([2-9TJQKA])([2-9TJQKA])([so]?)"
_CLASSES = re.compile(rf"{_HAND}(?:(\+)|-{_HAND})?", _FLAGS)
_COMBO = re.compile(r"(?:(?:10|[2-9TJQKA])[cdhs♣♦♥♠]){2}", _FLAGS)
_SPACED_COMBO = re.compile(r"\b([2-9TJQKA][cdhs♣♦♥♠]) ([2-9TJQKA][cdhs♣♦♥♠])(?!\w)", _FLAGS)
_ANY_KICKER = re.compile(r"([3-9TJQKA])x([so]?)(\+?)", _FLAGS)
_WEIGHTED = re.compile(r"\[(\d{1,3}(?:\.\d{1,20})?)\]([^\[\]]*)\[/(?:\1)?\]", _FLAGS)
_NUMBER = re.compile(r"(\d{1,3}(?:\.\d{1,20})?|\.\d{1,20})(%?)", _FLAGS)
_LABEL = re.compile(
    r"\s*\(?(\d{1,3}(?:\.(\d{1,20}))?)\s?%\)?(?:\s*[,:=–-]?\s+|,)(?=[^\s,])", _FLAGS
)
_LAST_LABEL = re.compile(r"(?<=[^\s,:])[\s,]{1,9}\(?(\d{1,3}(?:\.(\d{1,20}))?)%\)?\s*$", _FLAGS)
_TEN = re.compile(r"(?<![\d.:\[/])(?:10){1,2}(?![\d.]*[%\]])|(?<=[2-9])10(?=[cdhs])", _FLAGS)
_SYMBOLS = str.maketrans("♤♡♢♧–", "♠♥♦♣-", "\ufe0f\ufe0e")


def parse_range(text: str, field: str) -> tuple[Floats, list[Notice]]:
    """The weight of each combination, and notices where other tools would read it differently.

    Charts often put a range's size beside it, as in "15% 22+ A2s+". A percentage that matches the
    rest of the range is taken as such a label, and not as more hands.
    """
    text = re.sub(r"^(\s*\d\d?),(\d\d?%)", r"\1.\2", text)
    label = _LABEL.match(text) or _LAST_LABEL.search(text)
    if label:
        weights, notices = _parse(text[: label.start()] + text[label.end() :], field)
        share, stated = 100 * weights.mean(), float(label[1])
        # Charts round or cut the share to the digits that they show.
        if -0.51 <= (share - stated) * 10 ** min(len(label[2] or ""), 1) < 1:
            message = f"The {label[1]}% is the share of the rest, so it is taken as a label."
            return weights, [Notice("range_label", message, field), *notices]
    weights, notices = _parse(text, field)
    if label and abs(share - stated) < stated / 4:
        message = (
            f"The {label[1]}% adds the best {label[1]}% of hands, since the rest is "
            f"{share:.1f}%. If it is a label, remove it."
        )
        notices.append(Notice("range_label", message, field))
    return weights, notices


def _parts(text: str) -> list[str]:
    def weighted(found: re.Match[str]) -> str:
        return " ".join(["", *(f"{part}:{found[1]}%" for part in _parts(found[2])), ""])

    text = re.sub(r" ?([:-]) ?", r"\1", " ".join(text.translate(_SYMBOLS).split()))
    text = re.sub(r"(?i)any two(?: cards)?", "any", text.removeprefix("{").removesuffix("}"))
    text = _TEN.sub(lambda ten: "T" * (len(ten[0]) // 2), _WEIGHTED.sub(weighted, text))
    return re.findall(r"[^\s,;]+", _SPACED_COMBO.sub(r"\1\2", text))


def _parse(text: str, field: str) -> tuple[Floats, list[Notice]]:
    """Where parts overlap, the later weight holds."""
    parts = _parts(text)
    if not parts:
        raise InputError(
            f"{field} is empty. Give hands, like 22+ A2s+ or 15%.", field=field, code="missing"
        )
    if len(parts) > _MOST_PARTS:
        raise InputError(
            f"{field} has {len(parts):,} parts, past the limit of {_MOST_PARTS:,}. Shorten it.",
            field=field,
            code="limit",
        )
    notices = [
        Notice(
            "range_connectors",
            f"{found[0]} is read as the connectors from {found[0][:-1]} up to AK{found[3]}. "
            "For the one hand, leave out the +.",
            field,
        )
        for part in dict.fromkeys(parts)
        if (found := _CLASSES.fullmatch(part.partition(":")[0])) and _is_connectors(found)
    ]
    weights = np.zeros(len(COMBOS))
    for part in parts:
        hands, colon, weight = part.partition(":")
        combos, share = _combos(hands, field), _share(weight) if colon else 1.0
        if combos is None or share is None:
            raise InputError(
                f"{quoted(part)} is not a hand or a range. Write it like AhKh, AKs, 22+, A5s-A2s, "
                "KTo+, 15%, AKs:0.5 or any.",
                field=field,
            )
        weights[combos] = share
    return weights, notices


def _is_connectors(match: re.Match[str]) -> bool:
    """Whether this is like 54s+, where the kicker cannot rise alone and so both cards do."""
    high, low = sorted((RANKS.index(letter.upper()) for letter in match.group(1, 2)), reverse=True)
    return bool(match[4]) and high - low == 1 and high < 12


def _share(text: str) -> float | None:
    match = _NUMBER.fullmatch(text)
    share = float(match[1]) / (100 if match[2] else 1) if match else 2
    return share if share <= 1 else None


def _combos(text: str, field: str) -> Ints | None:
    if _COMBO.fullmatch(text):
        return np.array([combo_index(*parse_cards(text, field=field))])
    if text.lower() in ("any", "random", "none"):
        return np.arange(0 if text.lower() == "none" else len(COMBOS))
    if text.endswith("%") and (share := _share(text)) is not None:
        order = np.argsort(-preflop.against_random())
        sizes = np.cumsum([0, *CLASS_SIZES[order]])
        classes = order[
            : max(int(np.abs(sizes - share * len(COMBOS)).argmin()), share > 0)
        ].tolist()
    elif found := _ANY_KICKER.fullmatch(text):
        # Kx is any king with a lower card, and Kx+ any ace too.
        high = RANKS.index(found[1].upper())
        tops = RANKS[high : None if found[3] else high + 1]
        parts = [f"{top}2{found[2]}" if top == "3" else f"{top}2{found[2]}+" for top in tops]
        return np.flatnonzero(_parse(" ".join(parts), field)[0])
    elif not (match := _CLASSES.fullmatch(text)) or not (classes := _classes(match)):
        return None
    return np.flatnonzero(np.isin(CLASS_OF, classes))


def _classes(match: re.Match[str]) -> list[int]:
    def ranks(*letters: str) -> list[int]:
        return sorted((RANKS.index(letter.upper()) for letter in letters), reverse=True)

    (high, low), kind = ranks(match[1], match[2]), match[3].lower()
    if match[4]:
        end = [12, 12 - (high - low)] if high - low < 2 else [high, high - 1]
    else:
        end = ranks(match[5], match[6]) if match[5] else [high, low]
    if (high == low and kind) or (match[5] and match[7].lower() != kind):
        return []
    lows = range(min(low, end[1]), max(low, end[1]) + 1)
    if high - low == end[0] - end[1]:  # pairs, or connectors with one gap
        hands = [(rank + high - low, rank) for rank in lows]
    elif high == end[0] and high not in lows:
        hands = [(high, rank) for rank in lows]
    else:
        return []
    return [class_index(a, b, suited) for a, b in hands for suited in {kind != "o", kind == "s"}]


def class_weights(weights: Floats) -> Floats:
    """The average weight of each class."""
    lowest, highest = np.ones(169), np.zeros(169)
    np.minimum.at(lowest, CLASS_OF, weights)
    np.maximum.at(highest, CLASS_OF, weights)
    return np.where(lowest == highest, lowest, np.bincount(CLASS_OF, weights) / CLASS_SIZES)


def is_whole_classes(weights: Floats) -> bool:
    """Whether the range treats the suits alike."""
    return bool((class_weights(weights)[CLASS_OF] == weights).all())


def write_range(weights: Floats) -> str:
    if weights.min() == weights.max():
        return f"any{_suffix(weights[0])}" if weights[0] else "none"
    whole = class_weights(weights)
    broken = np.isin(CLASS_OF, CLASS_OF[whole[CLASS_OF] != weights])
    whole[CLASS_OF[broken]] = 0
    lines = [[class_index(rank, rank, False) for rank in range(12, -1, -1)]] + [
        [class_index(high, low, suited) for low in range(high - 1, -1, -1)]
        for suited in (True, False)
        for high in range(12, 0, -1)
    ]
    parts = [part for line in lines for part in _runs(line, whole)]
    for combo in np.flatnonzero(broken & (weights > 0))[::-1]:
        parts.append(card_names(COMBOS[combo].tolist()) + _suffix(weights[combo]))
    return " ".join(parts)


def _runs(line: list[int], weights: Floats) -> Iterator[str]:
    for weight, run in groupby(line, key=lambda index: weights[index]):
        names = [CLASS_NAMES[index] for index in run]
        if len(names) > 1:
            from_top = names[0] == CLASS_NAMES[line[0]]
            names = [f"{names[-1]}+" if from_top else f"{names[0]}-{names[-1]}"]
        if weight:
            yield names[0] + _suffix(weight)


def _suffix(weight: float) -> str:
    return "" if weight == 1 else f":{np.format_float_positional(weight, precision=20, trim='-')}"
