"""What a tournament's finishing lines show: some prizes, and whether a table was the last."""

import re
from collections import defaultdict
from decimal import Decimal
from typing import NamedTuple

from icmkit.core.errors import InputError
from icmkit.readers.histories.hand import Hand, Player
from icmkit.readers.histories.printed import printed
from icmkit.readers.signs import currency_of, signs_in


class _Finish(NamedTuple):
    """The players who took one place in one hand."""

    place: int
    prizes: tuple[str | None, ...]
    busted: bool

    @property
    def last_place(self) -> int:
        return self.place + len(self.prizes) - 1


class FinishingLines:
    """Gathers the lines like "Ann finished in 3rd place and received $20" from the hands."""

    def __init__(self) -> None:
        self._finishes: list[_Finish] = []
        # The most chips at a table where a bust's place shows that nobody else was left.
        self.final_chips: float = 0
        # The most chips at a table where a bust's place shows that other tables were playing.
        self.chips_beside_others: float = 0
        self.tickets = 0  # how many players won one

    def add(self, hand: Hand) -> None:
        groups: defaultdict[tuple[int, bool], list[str | None]] = defaultdict(list)
        for player in hand.players:
            self.tickets += bool(player.prize and re.search(r"(?i)ticket|entry", player.prize))
            if player.place:
                groups[player.place, not _has_chips_left(player)].append(player.prize)
        for (place, busted), prizes in groups.items():
            self._finishes.append(_Finish(place, tuple(prizes), busted))
        # `hand.waiting` counts seats that are taken but show no stack yet.
        if busts := [place for place, busted in groups if busted]:
            if max(busts) > len(hand.players) + hand.waiting:
                self.chips_beside_others = max(self.chips_beside_others, hand.chips)
            elif min(busts) == sum(map(_has_chips_left, hand.players)) + 1 and not hand.waiting:
                self.final_chips = max(self.final_chips, hand.chips)

    def prizes(self) -> dict[int, Decimal | None]:
        """The prize for each place that was seen, or None where the lines do not tell it."""
        found: dict[int, Decimal | None] = {}
        for finish in sorted(self._finishes, key=lambda finish: (finish.place, finish.busted)):
            amounts = {amount_of(text) if text else Decimal(0) for text in finish.prizes}
            prize = amounts.pop() if len(amounts) == 1 else None
            # Those who tie split their places' prizes, which hides any step between them. Their
            # amount is trusted only if the place above paid the same, as within a flat tier.
            is_tie = finish.busted and len(finish.prizes) > 1
            if is_tie and prize and prize != found.get(finish.place - 1):
                prize = None
            for place in range(finish.place, finish.last_place + 1):
                found[place] = prize if found.get(place, prize) == prize else None
        return found

    def top_prizes(self) -> list[Decimal]:
        """The prizes from first place down, as far as they are known without a gap.

        The list ends in 0 if it reaches an unpaid place. It is empty if the amounts look like a
        deal or contradict each other.
        """
        found, top = self.prizes(), list[Decimal]()
        while (prize := found.get(len(top) + 1)) is not None:
            top.append(prize)
            if not prize:
                break
        paid = [amount for amount in top if amount]
        # If play stopped with several players left, equal prizes are a real ladder, as in a
        # satellite. Unequal ones came from a deal or from their chip counts.
        stopped = sum(len(finish.prizes) for finish in self._finishes if not finish.busted) > 1
        if not paid or top != sorted(top, reverse=True) or (stopped and len(set(paid)) > 1):
            return []
        if not top[-1] and any(prize for place, prize in found.items() if place > len(top)):
            return []
        return top

    @property
    def signs(self) -> list[str]:
        """The currency signs, such as "$", on the prizes."""
        texts = (
            text for finish in self._finishes for text in finish.prizes if text and amount_of(text)
        )
        return [sign for text in texts for sign in signs_in(text)]


def amount_of(text: str) -> Decimal | None:
    """The amount in a finishing line, or None for a ticket.

    PokerStars leaves a space before the decimals of rupees, so that is removed first.
    """
    return printed(re.sub(r" (?=\.\d)", "", text))


def currency_of_prizes(signs: list[str], buy_in: str) -> str | None:
    """The currency that the prizes' signs stand for.

    A "$" could be several dollars, so the buy-in settles which, unless it was paid in another
    currency altogether.
    """
    if not signs:
        return None
    try:
        return currency_of(signs + signs_in(buy_in), None, field="prizes")
    except InputError:
        return currency_of(signs, None, field="prizes")


def _has_chips_left(player: Player) -> bool:
    return player.stack + player.net > 0
