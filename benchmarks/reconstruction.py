"""A review with no options, against the truth of tournaments from `tests/tournament_play.py`.

A hand's true verdict comes from a review of it alone, with the real prizes and every other stack.
Only the hands in the files count, and a mistake reported in chips counts like one in money.
"""

import argparse
import hashlib
import json
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from itertools import product
from pathlib import Path
from typing import NamedTuple

import icmkit
from timing import header, show

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
import scribe
from tournament_files import CONDITIONS, SITES, write
from tournament_play import BUY_IN, tournament

SEEDS = range(28)


class Compared(NamedTuple):
    """A decision. `cost` is the true one in buy-ins, and `reported` is None if it was left out."""

    seed: int
    kind: str
    site: str
    condition: str
    hand_id: str
    players_left: int
    places_paid: int
    true_mistake: str | None
    cost: float
    reported: icmkit.Decision | None

    @property
    def is_reported(self):
        return bool(self.reported and self.reported.mistake)


def true_verdicts(game, hand, known):
    """The mistake and its cost on each street. `known` keeps them under all that they rest on."""
    text, prizes = scribe.pokerstars(hand.dealt), game.rules.prizes
    key = hashlib.sha256(repr((text, prizes, hand.field)).encode()).hexdigest()[:24]
    if key not in known:
        others = {"field": hand.field} if hand.field else {"single_table": True}
        review = icmkit.review(icmkit.read_hands(text), prizes=prizes, workers=1, **others)
        assert not (review.chip_decisions or review.skipped)
        assert all(
            decision.table.players_left == hand.players_left for decision in review.decisions
        )
        known[key] = {
            decision.street: (decision.mistake, decision.loss / BUY_IN)
            for decision in review.decisions
        }
    return known[key]


def compare(seeds=SEEDS, *, truth=None, every_way=False, workers=1):
    """Every decision of these tournaments, as `Compared`.

    Each seed takes a site and a condition in turn, or all of them with `every_way`. `truth` is a
    JSON file that keeps the true verdicts between runs. Delete it when a hand's judging changes.
    """
    known = json.loads(Path(truth).read_text()) if truth and Path(truth).exists() else {}
    compared = []
    for seed in seeds:
        game, own_way = tournament(seed), (SITES[seed % 3], CONDITIONS[seed % 4])
        for site, condition in product(SITES, CONDITIONS) if every_way else [own_way]:
            with tempfile.TemporaryDirectory() as folder:
                hands = write(game, site, condition, Path(folder))
                review = icmkit.review(folder, workers=workers)
            assert not review.skipped
            reported = {
                (decision.hand_id, decision.street): decision
                for decision in (*review.decisions, *review.chip_decisions)
            }
            about = seed, game.rules.kind, site, condition
            for hand_id, hand in hands.items():
                stage = hand.players_left, len(game.rules.prizes)
                compared += [
                    Compared(*about, hand_id, *stage, *verdict, reported.get((hand_id, street)))
                    for street, verdict in true_verdicts(game, hand, known).items()
                ]
        if truth:
            Path(truth).write_text(json.dumps(known))
    return compared


def share(part, whole):
    return f"{part / whole:.1%}" if whole else "-"


def false_share(decisions):
    reported = [decision for decision in decisions if decision.is_reported]
    false = sum(not decision.true_mistake for decision in reported)
    return f"{share(false, len(reported))}, {false} of {len(reported)}"


def found_share(decisions):
    cost = sum(decision.cost for decision in decisions)
    found = sum(decision.cost for decision in decisions if decision.is_reported)
    return f"{share(found, cost)} of {cost:.2f} buy-ins"


def field_error(decisions):
    """The estimate of the players left over the truth: the median, and the middle 80%."""
    ratios = [
        decision.reported.table.players_left / decision.players_left
        for decision in decisions
        if decision.reported and not decision.reported.in_chips
    ]
    if len(ratios) < 2:
        return "-"
    tenths = statistics.quantiles(ratios, n=10, method="inclusive")
    return f"{tenths[4]:.2f} ({tenths[0]:.2f} to {tenths[8]:.2f})"


def breakdown(compared):
    print("\n| Group | Decisions | In money | True mistakes | False | Cost found | Left / truth |")
    print("|---|---|---|---|---|---|---|")
    groups = defaultdict(list, all=compared)
    for key, decision in product(("kind", "condition", "site"), compared):
        groups[getattr(decision, key)].append(decision)
    for name, own in groups.items():
        in_money = sum(bool(each.reported and not each.reported.in_chips) for each in own)
        mistakes = sum(bool(decision.true_mistake) for decision in own)
        cells = name, len(own), in_money, mistakes, false_share(own), found_share(own)
        print("|", " | ".join(map(str, [*cells, field_error(own)])), "|")
    wrong = [each for each in compared if each.is_reported != bool(each.true_mistake)]
    print("\n| Error | Seed | Files | Hand | True cost | Left, paid | Estimate | Depends on |")
    print("|---|---|---|---|---|---|---|---|")
    for decision in sorted(wrong, key=lambda each: (not each.is_reported, -each.cost)):
        print("|", " | ".join(map(str, _described(decision))), "|")


def _described(decision):
    said = decision.reported
    if said is None:
        estimate = "not reviewed"
    else:
        estimate = "chips" if said.in_chips else f"{said.table.players_left}, {len(said.prizes)}"
    return (
        f"false: {said.mistake}" if decision.is_reported else f"unseen: {decision.true_mistake}",
        decision.seed,
        f"{decision.kind}, {decision.site}, {decision.condition}",
        f"{decision.hand_id} {said.cards if said else ''}",
        f"{decision.cost:.3f}",
        f"{decision.players_left}, {decision.places_paid}",
        estimate,
        ", ".join(said.depends_on if said else ()),
    )


def main(seeds=SEEDS, *, details=False, **options):
    start = time.perf_counter()
    compared = compare(seeds, **options)
    seconds = time.perf_counter() - start
    work = f"With no options, over {len(compared)} decisions"
    for measure, result, target in (
        ("reported mistakes that are right plays", false_share(compared), "at most 2%"),
        ("true cost that is found", found_share(compared), "at least 70%"),
    ):
        print(f"| {work}: {measure} | {show(seconds)} | | {result} | {target} |", flush=True)
    if details:
        breakdown(compared)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs=2, metavar=("FIRST", "PAST_LAST"))
    parser.add_argument("--truth", help="a JSON file that keeps the true verdicts between runs")
    parser.add_argument("--every-way", action="store_true", help="each site in each condition")
    parser.add_argument("--details", action="store_true", help="by group, and each wrong verdict")
    parser.add_argument("--workers", type=int, default=1)
    arguments = vars(parser.parse_args())
    ends = arguments.pop("seeds")
    header()
    main(range(*ends) if ends else SEEDS, **arguments)
