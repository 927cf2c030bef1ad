"""One exact preflop matchup, beside xiapl."""

from xiapl.card import Card
from xiapl.simulation import SimulationOptions, calculate_equity

import icmkit
from timing import best, row


def main():
    options = SimulationOptions.exact()
    for hands in (["AhKh", "QsQd"], ["AdAc", "KhKs"]):
        masks = [
            sum(1 << Card.from_string(hand[at : at + 2]).id for at in (0, 2)) for hand in hands
        ]
        expected = calculate_equity(masks, 0, options).players[0].equity
        assert abs(icmkit.hand_odds(hands).equity[0] - expected) < 1e-9
        theirs = float("inf")
        for options.threads in (1, 2):
            theirs = min(theirs, best(lambda _, masks=masks: calculate_equity(masks, 0, options)))
        ours = best(lambda _, hands=hands: icmkit.hand_odds(hands), calls=10)
        row(
            " v ".join(hands) + ", against xiapl",
            ours,
            theirs,
            f"{theirs / ours:.0f}x faster",
            "5x",
        )
