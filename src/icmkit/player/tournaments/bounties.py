"""How a tournament's bounties are counted, and the words that say so."""

from dataclasses import dataclass
from typing import Any

from icmkit.core.money import show_percent
from icmkit.core.notices import Notice
from icmkit.player.tournaments.overrides import TournamentOverride
from icmkit.readers.histories.hand import Hand
from icmkit.readers.histories.titles import is_mystery


@dataclass(frozen=True)
class Bounties:
    """One tournament's bounties.

    `kind` is "fixed", "progressive", "unknown", or empty if there are none. `share` is the part of
    a bounty that was paid at once when someone busted, if a hand showed that.
    """

    site: str
    title: str
    kind: str
    share: float | None
    given: TournamentOverride

    @property
    def _are_off(self) -> bool:
        return self.given.bounties is False or is_mystery(self.title)

    @property
    def are_counted(self) -> bool:
        return self.kind in ("fixed", "progressive") and not self._are_off

    def options(self, hand: Hand) -> dict[str, Any]:
        """The keywords of `Table` for this hand's bounties.

        A share that one bust has shown is taken to hold for the whole tournament.
        """
        if not any(player.bounty for player in hand.players):
            return {}
        if self._are_off:
            return {"bounties": 0, "progressive": None}
        if self.given.progressive is not None:
            return {"progressive": self.given.progressive}
        return {"progressive": self.share} if self.share and hand.progressive else {}

    def notices(self, switch: str) -> list[Notice]:
        """A warning that fixed bounties may be mystery ones. `switch` is the option to drop them.

        It is a notice and not an assumption, because only a notice can name an option.
        """
        if not (self.are_counted and self.kind == "fixed" and self.given.progressive is None):
            return []
        said = (
            "A three-part buy-in may be a mystery bounty, which pays nothing before the money. "
            f"If it is, give {switch}."
        )
        return [Notice("may_be_mystery_bounty", said, "bounties")]

    @property
    def assumptions(self) -> list[str]:
        same_money = "They count as money, in the same unit as the prizes."
        if is_mystery(self.title):
            return ["By its name it has mystery bounties, of unknown worth. They are left out."]
        if self.kind == "unknown":
            return [f"{self.site} shows no bounties, so any are unknown and left out."]
        if not self.are_counted:
            return ["Its bounties are left out, as given."] if self.kind else []
        if self.given.progressive is not None:
            source = "the buy-in" if self.kind == "fixed" else "the seats"
            paid = f"{_share_words(self.given.progressive)} paid at once, as given"
            return [f"Bounties come from {source}, with {paid}. {same_money}"]
        if self.kind == "fixed":
            return [f"The buy-in's middle part is taken as fixed bounties. {same_money}"]
        paid = _share_words(self.share or 0.5)
        return [f"Bounties come from the seats, with {paid} paid at once. {same_money}"]


def _share_words(share: float) -> str:
    return "half" if share == 0.5 else show_percent(share, 0)
