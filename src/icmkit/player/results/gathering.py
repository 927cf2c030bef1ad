"""A player's results, gathered from summaries, sheets or rows."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import blake2b
from pathlib import Path
from typing import TypeGuard

from icmkit.core import limits
from icmkit.core.errors import InputError, printable, quoted
from icmkit.core.words import counted
from icmkit.player.results.headings import NO_HEADER
from icmkit.player.results.other_files import may_be_results, may_hold_results, tournaments_played
from icmkit.player.results.questions import SKIP, Questions
from icmkit.player.results.record import Finish
from icmkit.player.results.sheets import SheetReader
from icmkit.player.results.summaries import own_result
from icmkit.readers.histories.files import File, Unpacker, files_in
from icmkit.readers.histories.merging import merged
from icmkit.readers.histories.reading import read_hands, summaries_in
from icmkit.readers.histories.skipped import UNKNOWN_FORMAT, Skipped
from icmkit.readers.histories.summary import Summary
from icmkit.readers.sheets import Reading, Sheet
from icmkit.readers.sources import Upload

# A run of equal results is suspect if chance would give it less than once in this many times.
_RARE_RUN = 50


@dataclass(frozen=True)
class LeftOut(Upload):
    """Stands for a file that a front end could not pass on."""

    reason: str = ""


def results_in(
    source: object,
    hero: str | None,
    reading: Reading,
    questions: Questions,
    budget: limits.Budget,
    encoding: str | None,
) -> tuple[list[Finish], list[Skipped]]:
    """The results, and what was skipped."""
    if hasattr(source, "to_dict") and hasattr(source, "columns"):
        source = source.to_dict("records")
    items = list(source) if _is_collection(source) else [source]
    found = _Gathering(SheetReader(reading, questions, hero))
    if rows := [item for item in items if _is_collection(item)]:
        found.batches.append(found.reader.rows(rows))
    for item in items:
        if isinstance(item, LeftOut):
            found.ask_about(Skipped(item.name, 1, item.reason, "unreadable"))
    given = [item for item in items if not (_is_collection(item) or isinstance(item, LeftOut))]
    files, unpacker = (
        files_in(given, field="results", encoding=encoding),
        Unpacker(budget, "results"),
    )
    for outer in files:
        for file in unpacker.files(outer):
            found.read(file, is_alone=file is outer and len(files) == 1)
    results = found.finished()
    if not results:
        advice = "Give summaries, or a sheet of place, entrants, buy-in and prize."
        if questions.open:
            advice = next(iter(questions.open.values())).notice.template
        elif found.skipped:
            advice = f"{quoted(found.skipped[0].file)}: {found.skipped[0].reason}. {advice}"
        raise InputError(f"there are no results. {advice}", field="results", code="missing")
    budget.check_finishes(sum({result.entrants for result in results}))
    return results, found.skipped


def _is_collection(item: object) -> TypeGuard[Iterable[object]]:
    return isinstance(item, Iterable) and not (
        isinstance(item, str | bytes) or hasattr(item, "read")
    )


class _Gathering:
    def __init__(self, reader: SheetReader) -> None:
        self.reader, self._questions = reader, reader.questions
        self.batches: list[list[Finish]] = []  # one for each summary or file of sheets
        self.skipped: list[Skipped] = []
        self._summaries: defaultdict[tuple[str, str], list[Summary]] = defaultdict(list)
        self._played: dict[str, str] = {}  # the file with each tournament's hands
        self._sheets: dict[bytes, list[Finish]] = {}  # by a digest of the file

    def read(self, file: File, *, is_alone: bool) -> None:
        if self._questions.is_skipped(file.name):
            return
        summaries, unread = summaries_in(file)
        for summary in summaries:
            self._summaries[summary.site, summary.tournament].append(summary)
        if [skip.code for skip in unread] == [UNKNOWN_FORMAT]:
            self._read_sheets(file, is_alone)
            return
        played = dict.fromkeys(tournaments_played(file), file.name)
        self._played |= played
        for skip in unread:
            is_foreign = skip.code in ("other_site", "other_language")
            if is_foreign and (played or not may_hold_results(file, [])):
                self.skipped.append(skip)
            else:
                self.ask_about(skip)

    def ask_about(self, skip: Skipped) -> None:
        self.skipped.append(skip)
        key = skip.file if skip.line == 1 else f"line {skip.line} of {skip.file}"
        doubt = f"A result may be missing, since {printable(key)} is not read: {skip.reason}."
        self._questions.leave_out(key, "file_left_out", doubt)

    def finished(self) -> list[Finish]:
        summaries = [merged(copies) for copies in self._summaries.values()]
        any_advanced = any(summary.advanced for summary in summaries)
        for summary in summaries:
            if self._questions.is_skipped(f"tournament {summary.tournament}"):
                continue
            own = own_result(summary, self.reader.hero, self._questions, any_advanced=any_advanced)
            if isinstance(own, Finish):
                self.batches.append([own])
            else:
                self.skipped.append(own)
        known = {summary.tournament for summary in summaries}
        known |= {result.tournament for batch in self.batches for result in batch}
        for number, file in self._played.items():
            if number not in known:
                doubt = (
                    f"{printable(file)} has hands of tournament {printable(number)}, which has no "
                    "result. Add its summary, or leave it out."
                )
                self._questions.leave_out(f"tournament {number}", "result_missing", doubt)
        return self._each_once()

    def _read_sheets(self, file: File, is_alone: bool) -> None:
        sheets: list[Sheet] = []
        reason = "no summary, and no header of results"
        try:
            upload = file.upload("results")
            sheets = self.reader.sheets(upload)
        except InputError as error:
            if is_alone:
                raise
            reason = str(error).rstrip(".")
        headers = [self.reader.header_of(sheet) for sheet in sheets]
        if all(header is None for header in headers):
            if is_alone:
                raise InputError(f"in {quoted(file.name)}, {NO_HEADER}", field="results")
            skip = Skipped(file.name, 1, reason, UNKNOWN_FORMAT)
            if may_hold_results(file, sheets):
                self.ask_about(skip)
            else:
                self.skipped.append(skip)
            return
        if (digest := blake2b(upload.data).digest()) in self._sheets:
            said = f"{printable(file.name)} repeats another file, and counts once."
            self.reader.reading.note("repeated_file", said)
            return
        results = []
        for sheet, header in zip(sheets, headers, strict=True):
            name = f"{sheet.name} in {file.name}" if sheets[1:] else file.name
            if self._questions.is_skipped(name):
                continue
            if header is not None:
                results += self.reader.results(sheet, header, name)
            elif may_be_results(sheet):
                self.ask_about(Skipped(name, 1, reason, UNKNOWN_FORMAT))
            elif sheet.rows:
                self.skipped.append(Skipped(name, 1, reason, UNKNOWN_FORMAT))
        self._sheets[digest] = self._without_overlap(results, file.name)
        self.batches.append(self._sheets[digest])

    def _without_overlap(self, results: list[Finish], name: str) -> list[Finish]:
        """Ask about a run of rows that an earlier sheet also has, and drop it if the user says so.

        Rows that have a tournament's number need no question, since `_each_once` goes by that.
        """
        for earlier in self._sheets.values():
            if all(result.tournament for result in results):
                break
            start, length = _overlap(results, earlier)
            if not length:
                start, length = 0, _overlap(earlier, results)[1]
            if not length:
                continue
            doubt = (
                f"{printable(earlier[0].file)} and {printable(name)} have "
                f"{counted(length, 'result')} in a row alike."
            )
            choices = {SKIP: "if they are the same tournaments", "count": "if they are not"}
            key = f"overlap in {name}"
            if self._questions.choose(key, "sheets_overlap", doubt, choices) == SKIP:
                results = results[:start] + results[start + length :]
        return results

    def _each_once(self) -> list[Finish]:
        """All the results, with each numbered tournament once, though several files may have it."""
        by_number: defaultdict[str, dict[int, list[Finish]]] = defaultdict(dict)
        results = []
        for at, batch in enumerate(self.batches):
            for result in batch:
                if result.tournament:
                    by_number[result.tournament].setdefault(at, []).append(result)
                else:
                    results.append(result)
        for number, by_batch in by_number.items():
            kept, *others = by_batch.values()
            for other in others:
                if _figures(other) == _figures(kept):
                    continue
                name = other[0].file
                doubt = (
                    f"{printable(kept[0].file)} and {printable(name)} disagree on tournament "
                    f"{printable(number)}."
                )
                choices = {SKIP: "if the first is right", "count": "if the second is"}
                key = f"{number} in {name}"
                if self._questions.choose(key, "results_disagree", doubt, choices) == "count":
                    kept = other
            results += kept
        return results


def _figures(results: list[Finish]) -> list[object]:
    return [(result.place, result.buy_in, result.won) for result in results]


def _overlap(first: list[Finish], second: list[Finish]) -> tuple[int, int]:
    """Find where `second` starts to repeat `first`, as (the index in `first`, the length).

    The run must go on to the end of one of the lists. Equal results are common, so it counts only
    if chance would rarely produce it.
    """
    for start in range(len(first)):
        length = min(len(first) - start, len(second))
        if length and all(first[start + at] == second[at] for at in range(length)):
            surprise = sum(math.log(result.entrants) for result in second[:length])
            return start, length if surprise > math.log(_RARE_RUN) else 0
    return 0, 0


def holds_records(path: Path) -> bool:
    """Whether the file has hands, summaries or results in it."""
    hands = read_hands(path)
    if next(iter(hands), None) or [skip.code for skip in hands.skipped] != [UNKNOWN_FORMAT]:
        return True
    reader = SheetReader(Reading(field="results", notices=[]), Questions(), None)
    try:
        sheets = reader.sheets(Upload(path.name, path.read_bytes()))
    except InputError:
        return may_hold_results(files_in(path, field="results")[0], [])
    return any(reader.header_of(sheet) is not None for sheet in sheets)
