"""Lines that have a name and a number, but may be no player: headings, footers and talk.

Each sign against a line has a weight, and no one sign decides. The words, the number and the shape
are weighed together against the other lines, above all at the top and the bottom.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import product
from statistics import median, median_low
from typing import NamedTuple

from icmkit.errors import quoted
from icmkit.inputs.notation import size_of, written
from icmkit.inputs.sheets import Entries
from icmkit.inputs.vocabulary import Kind, is_position, kind_of, may_be_a_nickname, words_in

SAMPLE = 200  # lines at each end, which stand for the whole
# With so many points against it, a line is counted with a notice; refused; left out with a notice.
_DOUBTFUL, _UNCLEAR, _PLAIN = 2, 3, 4
# A sum is a coincidence about once in (sum / smallest chip) tables. Past this, it is no accident.
_UNLIKELY = 30
_ENDS = 3  # how many lines at each end can be a sum or a mean


class _Sign(NamedTuple):
    points: int
    reading: str = ""  # what the line would be instead


_WORDS: dict[Kind, _Sign] = {
    "name": _Sign(-2),
    "unknown": _Sign(0),
    "mixed": _Sign(1, "about the tournament"),
    "title": _Sign(3, "about the tournament"),
    "talk": _Sign(3, "a remark"),
    "amount": _Sign(3, "about the tournament"),
    "count": _Sign(3, "about the tournament"),
}


class Suspects:
    """First `drop_plain` goes by rough sizes, so that such lines cannot sway how the column's
    numbers are read. Then `settle` has the real values, and can tell a sum or a mean.
    """

    def __init__(self, entries: Entries) -> None:
        self._entries, count = entries, len(entries.rows)
        ends = sorted({*range(min(SAMPLE, count)), *range(max(count - SAMPLE, 0), count)})
        every = range(count) if entries.sheet.word == "line" and count < 100 * SAMPLE else ends
        open_ = [at for at in every if entries.rows[at] not in entries.totals]
        self._kinds = self._kinds_of(open_)
        self._ends = [at for at in ends if at in self._kinds]
        self._sizes = {at: size_of(entries.cells[at]) for at in self._ends}
        self._players = [at for at in self._ends if _WORDS[self._kinds[at]].points < _UNCLEAR]
        self._signs: dict[int, list[_Sign]] = {}  # by row

    def _kinds_of(self, open_: list[int]) -> dict[int, Kind]:
        entries = self._entries
        labels = [entries.labels[at] for at in open_[:SAMPLE]]
        # "Player 1", "Player 2" and "BTN", "SB", "BB" are names, whatever their words.
        stems = Counter(re.sub(r"\d+", "9", label) for label in labels if re.search(r"\d", label))
        words = {word for label in labels for word in words_in(label)}
        kinds: dict[int, Kind] = {}
        for at in open_:
            label = entries.labels[at]
            kind = kind_of(label, entries.more_words.get(entries.rows[at], ""))
            if kind not in ("name", "unknown"):
                is_numbered = re.fullmatch(r"(?i)(?:player|seat) #?\d+", label)
                if (
                    is_numbered
                    or stems[re.sub(r"\d+", "9", label)] > 1
                    or is_position(label, words)
                ):
                    kind = "name"
            kinds[at] = kind if label else "unknown"
        return kinds

    def drop_plain(self) -> None:
        entries, ends = self._entries, self._ends
        signs = {
            at: self._weigh(at, "") for at, kind in self._kinds.items() if _WORDS[kind].points > 0
        }
        for side, order in (("top", ends), ("bottom", ends[::-1])):
            for at in order[:-1][:20]:
                signs[at] = max(
                    self._weigh(at, side),
                    signs.get(at, []),
                    key=lambda some: _points(some) if some else -9,
                )
                if _points(signs[at]) < _DOUBTFUL and not self._may_be_a_sum(at):
                    break
        self._signs = {entries.rows[at]: some for at, some in signs.items()}
        self._decide(at for at, some in signs.items() if _points(some) >= _PLAIN)

    def _may_be_a_sum(self, at: int) -> bool:
        """Of the lines but one. Then the line next to it may be a heading too."""
        rest = [self._sizes[one] for one in self._players if one != at]
        return self._kinds[at] != "name" and sum(rest) - self._sizes[at] in rest

    def _weigh(self, at: int, side: str) -> list[_Sign]:
        entries, kind = self._entries, self._kinds[at]
        row, size = entries.rows[at], size_of(entries.cells[at])
        others = [one for one in self._players if one != at]
        sizes = [self._sizes[one] for one in others if self._sizes[one]]
        # Another heading or footer must not pass for the shortest stack.
        least = min(100, median(sizes or [0]) / 200)
        sizes = [one for one in sizes if one >= least]
        signs = [_WORDS[kind]]
        if not sizes:
            return signs[:1] if len(self._ends) > 1 and others else []
        is_tiny = 0 < size < min(100, median(sizes) / 200, min(sizes) / 5)
        is_year = _is_year(entries.cells[at], sizes)
        is_whole = str(entries.cells[at]).replace(",", "").isdecimal()
        is_small = is_whole and 0 < size <= (
            min(min(sizes) / 5, 5000) if size % 25 and size > 200 else 200
        )
        if kind in ("amount", "count", "title", "talk"):
            label, mean = entries.labels[at], sum(sizes) / len(sizes)
            is_derived = size in sizes or abs(size - mean) < mean / 50 or size * 8 <= max(sizes)
            is_amount_of = (
                kind == "amount" and side and (is_derived or not may_be_a_nickname(label))
            )
            fits = (
                is_amount_of or is_year or (is_small and (kind != "talk" or size < min(sizes) / 5))
            )
            if not (fits or side) and entries.heading and len(entries.sheet.rows[row]) > 1:
                return [_Sign(_DOUBTFUL, "about the tournament")]  # in the middle of a headed table
            signs.append(_Sign(int(bool(fits))))
        is_named = bool(entries.labels[at]) or any(entries.labels[one] for one in others)
        if not side:
            signs += [_Sign(2, "a remark")] * (is_tiny and kind == "mixed")
        elif side == "top" and entries.heading and kind in ("name", "unknown"):
            pass  # a title stands above the columns' headings, not under them
        elif is_year:
            signs.append(_Sign(_PLAIN if side == "top" and is_named else _UNCLEAR, "a title"))
        elif _is_year(entries.cells[at], sizes, odd_share=1 / 2):
            signs.append(_Sign(_UNCLEAR, "a title"))
        elif is_tiny and size == len(others) and len(others) < SAMPLE:
            points = (_PLAIN if side == "top" else _UNCLEAR) if is_named else _DOUBTFUL
            signs.append(_Sign(points, "the number of players"))
        elif is_tiny and is_named:
            signs.append(
                _Sign(_UNCLEAR if size % 25 else 1, "a title" if side == "top" else "a remark")
            )
        elif kind == "mixed":
            signs.append(_Sign(1 + (is_small and size < min(sizes) / 20)))
        return signs + self._shape_signs(row, [entries.rows[one] for one in others], side)

    def _shape_signs(self, row: int, others: list[int], side: str) -> list[_Sign]:
        entries, numbers = self._entries, self._entries.sheet.numbers
        shape = entries.shapes.get(row)
        usual, count = Counter(entries.shapes.get(one) for one in others).most_common(1)[0]
        if not (shape and usual) or 3 * count < 2 * len(others):
            return []
        if shape[0] == usual[0] == "rank":  # it has a seat or a rank, as the players do
            return [_Sign(-_PLAIN)]
        reading = "a title" if side == "top" else "a remark"
        if not side or count < 2:
            return []
        differs = [a != b for a, b in zip(shape, usual, strict=True)]
        # A rank or a bullet, the order of name and amount, the mark between them, a currency sign.
        points = max(2 * differs[0], 2 * differs[1], int(differs[2])) + 3 * (
            differs[3] and bool(shape[3])
        )
        spans = [numbers[one] for one in others]
        gap = min(abs(numbers[row] - one) for one in spans)
        is_apart = (
            gap > 1
            and max(spans) - min(spans) < len(spans)
            and abs(row - others[0 if side == "top" else -1]) == 1
        )
        # A blank line also follows a chat's message, so alone it shows little.
        return [_Sign(points + (is_apart and points > 0), reading)]

    def settle(self, values: list[int | Decimal]) -> list[int | Decimal]:
        """`values` has one for each entry. Gives those of the entries that are left."""
        entries = self._entries
        rows, totals = entries.rows, entries.totals
        live = (
            [at for at in range(len(rows)) if rows[at] not in totals]
            if totals
            else range(len(rows))
        )
        found = self._sums(live, values)
        for at, signs_of_one in found.items():
            before = self._signs.get(rows[at]) or [_WORDS[kind_of(entries.labels[at])]] * bool(
                entries.labels[at]
            )
            self._signs[rows[at]] = before + signs_of_one
        suspect = {row for row, some in self._signs.items() if _points(some) >= _DOUBTFUL}
        self._check_scales(values, suspect)
        kept = (
            self._decide(at for at, row in enumerate(rows) if row in suspect) if suspect else None
        )
        return values if kept is None else [values[at] for at in kept]

    def _points(self, at: int) -> int:
        return _points(self._signs.get(self._entries.rows[at], []))

    def _sums(self, live: Sequence[int], values: list[int | Decimal]) -> dict[int, list[_Sign]]:
        """Try each way to cut a few lines off the ends. All that are cut must be suspect."""
        whole, best = sum(values[at] for at in live), dict[int, list[_Sign]]()
        for top, bottom in product(range(_ENDS + 1), repeat=2):
            block, cut = live[top : len(live) - bottom], [*live[:top], *live[len(live) - bottom :]]
            if len(block) < 2 + bool(top):
                continue
            total = Decimal(whole - sum(values[at] for at in cut))
            chip = math.gcd(*(int(values[at]) for at in block[:SAMPLE])) or 1
            signs = {at: self._sum_sign(at, values[at], total, len(block), chip) for at in cut}
            if all(some or self._points(at) >= _DOUBTFUL for at, some in signs.items()):
                best = max(best, signs, key=lambda one: sum(map(_points, one.values())))
        return best

    def _sum_sign(
        self, at: int, value: int | Decimal, total: Decimal, others: int, chip: int
    ) -> list[_Sign]:
        """`chip` is the smallest that would make all of the others' stacks."""
        entries, is_sum = self._entries, value == total
        if not value or not (is_sum or abs(value * others - total) < others):
            return []
        lacks_name = not entries.labels[at] and any(entries.labels[:SAMPLE])
        is_summary = lacks_name or kind_of(entries.labels[at]) in ("amount", "count")
        if is_sum:
            unlikely = total / chip >= _UNLIKELY
            points = _UNCLEAR if unlikely else 2 if is_summary else int(others > 2)
            return [_Sign(points, "the sum of the others")]
        # A mean that the table's chips could make is as likely a stack.
        points = _UNCLEAR if value % chip and chip > 10 and value % 25 else 2 * is_summary
        return [_Sign(points, "the mean of the others")]

    def _check_scales(self, values: Sequence[int | Decimal], suspect: set[int]) -> None:
        """Among 45k and 18k, a bare 32 has probably lost its k."""
        entries = self._entries
        found = [written(str(cell)) for cell in entries.cells[:SAMPLE]]
        scaled = [values[at] for at, one in enumerate(found) if one and one.scaled]
        unknown = [at for at, row in enumerate(entries.rows[:SAMPLE]) if row in entries.more_words]
        for at, one in enumerate(found):
            row, value = entries.rows[at], values[at]
            if not one or one.scaled or not value or row in suspect or entries.is_counted(row):
                continue
            is_short = (
                scaled and value < 1000 and min(scaled) / 4 <= value * 1000 <= max(scaled) * 2
            )
            has_word = (
                at in unknown
                and row in entries.remarks
                and value * 200 < median_low(values[:SAMPLE])
            )
            if has_word or (is_short and value % 25 and len(scaled) > 1):
                why = f"could be {entries.cells[at]} chips, or more like the others"
                entries.fault(row, why, "Write it in full.", entries.labels[at], entries.cells[at])
            elif is_short:
                entries.doubt(row, f"has no k, so it is {entries.cells[at]} chips")

    def _decide(self, suspects: Iterable[int]) -> list[int] | None:
        """Gives the indices of the entries that are left, if any was left out."""
        entries, dropped = self._entries, set()
        for at in suspects:
            row, label, cell = entries.rows[at], entries.labels[at], entries.cells[at]
            if entries.is_counted(row):
                continue
            signs = self._signs[row]
            points = _points(signs)
            reading = max(
                (one for one in signs if one.reading),
                key=lambda one: (one.reading.endswith("others"), one.points),
            ).reading
            if points >= _PLAIN:
                entries.skip(row, f"is {reading}", label, cell)
                dropped.add(row)
            elif points == _UNCLEAR:
                who = quoted(label) if label else "a player"
                why = f"could be {who} with {cell} chips, or {reading}"
                entries.fault(row, why, "If it is no player, remove it.", label, cell)
            else:
                entries.doubt(row, f"could be {reading}, but is counted as a player")
        return entries.remove(dropped) if dropped else None


def _points(signs: list[_Sign]) -> int:
    return sum(sign.points for sign in signs)


def _is_year(cell: object, sizes: list[float], odd_share: float = 1 / 3) -> bool:
    """A number that reads as a year, and is unlike the stacks: at most that share are as odd."""
    year = int(text) if re.fullmatch(r"20[1-4]\d", text := str(cell)) else 0
    return bool(year) and (
        year * 3 < min(sizes) or sum(bool(size % 50) for size in sizes) / len(sizes) <= odd_share
    )
