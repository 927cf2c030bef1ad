"""Which rows of a results sheet are results, and which are totals or remarks."""

import math
import re
from collections.abc import Iterable

from icmkit.core.errors import printable
from icmkit.core.money import split_buy_in
from icmkit.player.results.cells import is_filled
from icmkit.player.results.headings import NEEDED, roles_in
from icmkit.player.results.other_files import tells_of_play
from icmkit.player.results.questions import SKIP, Questions
from icmkit.readers.headings import heading_words
from icmkit.readers.notation import Cell, is_amount, size_of
from icmkit.readers.sheets import Reading, Sheet
from icmkit.readers.vocabulary import AVERAGES, is_total, words_in

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(
    r"\d+[-/.]\d+[-/.]\d+|\d+:[\d:]+|(?<![$€£])\b20\d\d\b|\b(?:week|day|page|season|q) ?\d+"
    rf"|\b\d\d? {_MONTH}|\b{_MONTH} \d\d?\b",
    re.IGNORECASE,
)
_STATISTICS = AVERAGES | {"best", "worst"}
_FOR_WORDS = re.compile(r"notes?|comments?|remarks?|venue|site|casino|location")
_COUNT_OR_SKIP = {"count": "to count it", SKIP: "to leave it out"}
_ONLY_SKIP = {SKIP: "to go on without it"}


def row_key(sheet: Sheet, at: int, name: str) -> str:
    where = f"{sheet.word} {sheet.numbers[at]}"
    return f"{where} of {name}" if name else where


class RowPicker:
    """A row is known by its index in the sheet."""

    def __init__(
        self, sheet: Sheet, header: int, name: str, reading: Reading, questions: Questions
    ) -> None:
        self._sheet, self._header, self._name = sheet, header, name
        self._reading, self._questions = reading, questions
        self._heads = sheet.rows[header]
        self._roles = roles_in(self._heads, questions)
        self._rows = {
            at: [*row, *[""] * (len(self._heads) - len(row))]
            for at, row in enumerate(sheet.rows)
            if row != self._heads  # joined sheets repeat the header
        }
        self._word_columns = list(filter(self._is_for_words, range(1, len(self._heads))))
        self._results: dict[int, list[Cell]] = {}
        self._running = dict.fromkeys(NEEDED, 0.0)  # each column's sum over the results so far

    def results(self) -> dict[int, list[Cell]]:
        """The rows that are results, each at least as wide as the header."""
        for at, row in self._rows.items():
            if self._is_a_result(at):
                self._results[at] = row
                for role in NEEDED:
                    self._running[role] += self._size(at, role)
        return self._results

    def _is_a_result(self, at: int) -> bool:
        filled = [cell for cell in self._rows[at] if cell != ""]
        text = _DATE.sub("", " ".join(map(str, filled)))
        numbers = len(re.findall(r"\d[\d.]*", text))
        label = filled[0] if filled else ""
        has_place = all(is_amount(self._cell(at, role)) for role in ("place", "entrants"))
        choices = _COUNT_OR_SKIP if has_place else _ONLY_SKIP
        if is_total(label):
            if self._adds_up(at, has_place):
                return self._pass_over(at)
            return self._ask(at, "total_unclear", "is called a total, but is not the sum", choices)
        if _is_a_statistic(label):
            why = "may only describe the other rows"
            return (
                self._ask(at, "total_unclear", why, choices) if has_place else self._pass_over(at)
            )
        if at < self._header:
            if numbers > 1 or tells_of_play(text):
                return self._ask(at, "row_left_out", "is above the header", choices)
            return bool(numbers) and self._pass_over(at)
        # A line with the wrong separators is one cell too, but has a result's numbers in it.
        if len(filled) < 2 and not numbers:
            return self._pass_over(at)
        if len(self._results) > 1 and self._matches(at, self._running):
            return self._ask(at, "total_unclear", "is the sum of the rows above it", choices)
        if self._may_be_split(at):
            why = "may have an amount that a comma has split, which needs quotes"
            return self._ask(at, "comma_unclear", why, choices)
        if self._sheet.numbers[at] in self._sheet.hidden:
            return self._ask(at, "hidden_row", "is hidden", _COUNT_OR_SKIP)
        return not self._questions.is_skipped(row_key(self._sheet, at, self._name))

    def _pass_over(self, at: int) -> bool:
        said = f"Left out {self._sheet.where(at)}, {self._sheet.text(at)}: not a result."
        self._reading.note("line_skipped", said)
        return False

    def _ask(self, at: int, code: str, why: str, choices: dict[str, str]) -> bool:
        key = row_key(self._sheet, at, self._name)
        doubt = f"The row on {printable(key)} ({self._sheet.text(at)}) {why}."
        return self._questions.choose(key, code, doubt, choices) == "count"

    def _cell(self, at: int, role: str) -> Cell:
        return self._rows[at][self._roles.index(role)] if role in self._roles else ""

    def _size(self, at: int, role: str) -> float:
        return sum(map(size_of, split_buy_in(str(self._cell(at, role)))))

    def _matches(self, at: int, sums: dict[str, float]) -> bool:
        return all(math.isclose(self._size(at, role), sums[role], abs_tol=0.51) for role in sums)

    def _adds_up(self, at: int, has_place: bool) -> bool:
        """Whether a total is the sum of the results just above it, or of those just below it."""
        roles = NEEDED[1:] if has_place else NEEDED[2:]
        stated = [role for role in roles if is_amount(self._cell(at, role))]
        below = (row for row in self._rows if row > at and is_amount(self._cell(row, "entrants")))
        # With a place and entrants, the sum of a single row looks just like another result.
        fewest = 2 if has_place else 1
        return not stated or any(
            self._sums_a_run(at, stated, rows, fewest) for rows in (reversed(self._results), below)
        )

    def _sums_a_run(self, at: int, roles: list[str], rows: Iterable[int], fewest: int) -> bool:
        sums = dict.fromkeys(roles, 0.0)
        for count, row in enumerate(rows, 1):
            for role in roles:
                sums[role] += self._size(row, role)
            if count >= fewest and self._matches(at, sums):
                return True
        return False

    def _is_for_words(self, column: int) -> bool:
        """Whether it is a column of text that follows one with a role."""
        if self._roles[column] not in ("", SKIP) or not self._roles[column - 1]:
            return False
        cells = [row[column] for at, row in self._rows.items() if at > self._header]
        return bool(_FOR_WORDS.fullmatch(heading_words(self._heads[column]))) or any(
            is_filled(cell) and not is_amount(cell) for cell in cells
        )

    def _may_be_split(self, at: int) -> bool:
        """An unquoted 1,100 takes two cells, and so pushes a number into a column of text."""
        row = self._rows[at]
        return self._sheet.delimiter == "," and any(
            is_amount(row[column])
            and re.search(
                r"(?:^|,)\D?\d{1,3},\d{3}(?:\.\d+)?(?:,|$)",
                ",".join(map(str, row[self._roles.index("buy-in") : column + 1])),
            )
            for column in self._word_columns
        )


def _is_a_statistic(label: Cell) -> bool:
    words = words_in(str(label))
    return bool(words) and _STATISTICS.issuperset(words)
