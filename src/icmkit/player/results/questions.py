"""Questions about what the files leave unclear, and the user's answers.

The report gives no return on investment while any question is unanswered.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from fnmatch import fnmatchcase

from icmkit.core.errors import InputError, printable, quoted
from icmkit.core.notices import Notice
from icmkit.core.option_names import option
from icmkit.core.words import counted, listed
from icmkit.readers.amounts import read_number
from icmkit.readers.notation import is_amount

SKIP = "skip"
_MOST_SHOWN = 20


@dataclass(frozen=True)
class Question:
    """`settle` takes the `key`, an equals sign and one of the `answers`."""

    key: str
    answers: tuple[str, ...]
    notice: Notice
    # Every question could change the money. If this is true, it could change the cash rate and the
    # bubble test as well.
    affects_finishes: bool


class Questions:
    """Looks up the user's answer to each question, and keeps those that have none."""

    def __init__(self, settle: object = None, locale: str | None = None) -> None:
        self._answers = dict(_pairs(settle))
        self._patterns = [key for key in self._answers if "*" in key or "?" in key]
        self._locale = locale
        self._used: set[str] = set()
        self._skipped: dict[str, None] = {}
        self.open: dict[str, Question] = {}

    def stated(self, key: str, choices: Iterable[str]) -> str | None:
        """The answer that names exactly this key, whether or not it was asked for."""
        answer = self._answers.get(_plain(key))
        if answer is None:
            return None
        if answer not in choices:
            raise InputError(
                f"{quoted(key)} cannot be {quoted(answer)}. "
                f"Give {listed(list(choices), most=20, last='or')}.",
                field="settle",
            )
        self._used.add(_plain(key))
        return answer

    def choose(
        self, key: str, code: str, doubt: str, choices: Mapping[str, str], *, finishes: bool = True
    ) -> str | None:
        """The user's choice, or None. `choices` says when each answer is the right one."""
        answer = self.stated(key, choices)
        for pattern in self._matching(key):
            if answer is None and self._answers[pattern] in choices:
                self._used.add(pattern)
                answer = self._answers[pattern]
        if answer is None:
            self._ask(key, code, doubt, choices, finishes)
        elif answer == SKIP:
            self._skipped[key] = None
        return answer

    def leave_out(self, key: str, code: str, doubt: str) -> None:
        """Ask about something that cannot be counted. Only the user may decide to go without it."""
        self.choose(key, code, doubt, {SKIP: "to go on without it"})

    def is_skipped(self, key: str) -> bool:
        """Whether the user named this to be left out, although it may have been read."""
        if self.stated(key, [SKIP]):
            self._skipped[key] = None
        return key in self._skipped

    def number(self, key: str) -> Decimal | None:
        """The number that the user gave for this key, if any."""
        for pattern in self._matching(key):
            if pattern == _plain(key) or is_amount(self._answers[pattern]):
                self._used.add(pattern)
                return read_number(self._answers[pattern], field="settle", locale=self._locale)
        return None

    def amount(self, key: str, code: str, doubt: str) -> Decimal | None:
        amount = self.number(key)
        if amount is None:
            self._ask(key, code, doubt, {"AMOUNT": "to state it"}, False)
        return amount

    @property
    def notices(self) -> list[Notice]:
        notices = [question.notice for question in self.open.values()]
        if more := len(notices[_MOST_SHOWN:]):
            said = (
                f"The JSON lists {counted(more, 'more question')}. In an answer, * stands for any "
                f"text, as in {option('settle', 'tournament *=skip')}."
            )
            notices[_MOST_SHOWN:] = [Notice("more_questions", said, "settle")]
        if self._skipped:
            names = listed([printable(key) for key in self._skipped])
            notices.append(Notice("left_out_as_asked", f"Left out as asked: {names}.", "settle"))
        if unused := [quoted(key) for key in self._answers if key not in self._used]:
            said = f"Nothing here needs an answer for {listed(unused)}."
            notices.append(Notice("answer_not_used", said, "settle"))
        return notices

    def _matching(self, key: str) -> list[str]:
        """The answers' keys that fit this one, with the exact one first."""
        key = _plain(key)
        exact = [key] if key in self._answers else []
        return exact + [
            pattern for pattern in self._patterns if fnmatchcase(key, pattern.replace("[", "[[]"))
        ]

    def _ask(
        self, key: str, code: str, doubt: str, choices: Mapping[str, str], finishes: bool
    ) -> None:
        # A shell would change these characters, and a question mark matches any one of them.
        key = printable(re.sub(r'[$`"\\!]', "?", key))
        ways = [f"{option('settle', f'{key}={answer}')} {when}" for answer, when in choices.items()]
        notice = Notice(code, f"{doubt} Give {listed(ways, most=9, last='or')}.", "settle")
        self.open.setdefault(key, Question(key, tuple(choices), notice, finishes))


def _plain(text: object) -> str:
    return " ".join(str(text).casefold().split())


def _pairs(settle: object) -> list[tuple[str, str]]:
    if isinstance(settle, Mapping):
        return [(_plain(key), _plain(answer)) for key, answer in settle.items()]
    pairs = []
    for text in settle if isinstance(settle, list | tuple) else [settle] if settle else []:
        key, _, answer = str(text).rpartition("=")
        if not key:
            raise InputError(f"settle is {quoted(text)}. Write it like Bounty=won.", field="settle")
        pairs.append((_plain(key), _plain(answer)))
    return pairs
