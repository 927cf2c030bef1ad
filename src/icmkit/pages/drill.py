"""The drills that a review offers: one for each of its worst leaks, and one of every mistake."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from icmkit.core.words import counted
from icmkit.pages.questions import Question, new_question, question
from icmkit.player.reviewing.findings import Decision
from icmkit.player.reviewing.leaks import Leak
from icmkit.player.reviewing.practice import new_hands
from icmkit.player.reviewing.result import Review
from icmkit.reports.leaks import leak_figures

_MOST_MISTAKES = 40  # for those in money, and as many again for those in chips
_MOST_LEAKS, _OWN_HANDS, _NEW_HANDS = 3, 6, 6


class Offer(NamedTuple):
    """A button that starts a drill. `order` indexes the questions, which the drills share."""

    label: str
    order: Sequence[int]
    leak: str = ""
    figures: str = ""


def drill_of(result: Review) -> tuple[list[Question], list[Offer]]:
    book = _QuestionBook()
    leaks = list(dict.fromkeys(filter(None, [result.pattern, *result.leaks])))
    offers = [_of_leak(leak, book) for leak in leaks[:_MOST_LEAKS]]
    # The costs in money and in chips cannot be compared, so each kind has its own costliest.
    kinds = [_mistakes(result.decisions), _mistakes(result.chip_decisions)]
    order = [book.own(mistake) for kind in kinds for mistake in kind[:_MOST_MISTAKES]]
    if len(order) < (count := sum(map(len, kinds))):
        offers.append(Offer(f"Drill {len(order)} of your {count:,} mistakes", order))
    elif order:
        offers.append(Offer(f"Drill your {counted(count, 'mistake')}", order))
    return book.questions, offers


class _QuestionBook:
    """Numbers the questions, so that a mistake which is in two drills is sent only once."""

    def __init__(self) -> None:
        self.questions: list[Question] = []
        self._numbers: dict[Decision, int] = {}

    def add(self, asked: Question) -> int:
        self.questions.append(asked)
        return len(self.questions) - 1

    def own(self, mistake: Decision) -> int:
        if mistake not in self._numbers:
            self._numbers[mistake] = self.add(question(mistake))
        return self._numbers[mistake]


def _mistakes(decisions: Iterable[Decision]) -> list[Decision]:
    return [decision for decision in decisions if decision.is_mistake]


def _of_leak(leak: Leak, book: _QuestionBook) -> Offer:
    own = [book.own(mistake) for mistake in _mistakes(leak.members)[:_OWN_HANDS]]
    new = [book.add(new_question(hand)) for hand in new_hands(leak, _NEW_HANDS)]
    order = [number for pair in zip_longest(own, new) for number in pair if number is not None]
    label = f"Drill it: {len(own)} of your hands" + (f" and {len(new)} new" if new else "")
    return Offer(label, order, leak.sentence, leak_figures(leak))
