"""Whatever a director does, the money balances and each player has one seat."""

from collections import Counter
from decimal import Decimal
from random import Random

import pytest

from icmkit import InputError
from running import Running


def any_step(rng, view):
    def someone():
        return rng.choice(view["roster"])["player"]

    line, winners = rng.choice(view["log"][:12]), [someone() for _ in range(rng.randrange(3))]
    steps = [
        {"kind": "enter", "names": f"P{rng.randrange(25)}"},
        {"kind": rng.choice(["rebuy", "add_on", "paid"]), "player": someone()},
        {"kind": "rename", "player": someone(), "name": f"P{rng.randrange(25)}"},
        {"kind": "bust", "player": someone(), "by": winners, "together": rng.random() < 0.2},
        {"kind": "move", "player": someone(), "table": rng.randint(1, 4)},
        {"kind": "assign", "event": line["id"], "by": winners},
        {"kind": "undo", "event": line["id"]},
        {"kind": rng.choice(["start", "pause", "hand", "next"])},
        {"player": someone()} | (view["advice"] or {"step": {"kind": "start"}})["step"],
    ]
    return rng.choices(steps, [2, 2, 1, 6, 1, 1, 4, 1, 4])[0]


def check_seats(view):
    playing = sorted(row["player"] for row in view["roster"] if row["is_playing"])
    if view["tables"] or not (view["is_over"] or view["advice"]["kind"] == "draw"):
        seats = [(table["table"], seat) for table in view["tables"] for seat in table["seats"]]
        assert sorted(seat["player"] for _, seat in seats) == playing
        assert len({(table, seat["seat"]) for table, seat in seats}) == len(playing)
        assert all(1 <= seat["seat"] <= 4 for _, seat in seats)


def purchases_in(events):
    """Counted from the raw log, by asking of each event whether anything undoes it."""

    def stands(event):
        undos = (other for other in events if other["kind"] == "undo")
        return not any(undo["event"] == event["id"] and stands(undo) for undo in undos)

    return Counter(event["kind"] for event in events if stands(event))


@pytest.mark.parametrize(
    "seed", [*range(3), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(3, 15))]
)
def test_a_random_night(seed):
    rng, kind = Random(seed), ("fixed", "progressive", "mystery")[seed % 3]
    rebuy_bounty = rng.choice(["", "true"])
    money = {"buy_in": "33.33", "fee": "2.50", "bounty": "7.77", "rebuy": "10", "add_on": "7"}
    rules = {"bounty_kind": kind, "rebuy_bounty": rebuy_bounty, "mystery_from": "8"}
    names = [f"P{number}" for number in range(13)]
    night = Running(names, seed, table_size="4", staff="3%", **money, **rules)
    night.do("draw")
    view, taken = night.view, 0
    for _ in range(120):
        try:
            night.do(**any_step(rng, view))
        except InputError:
            continue
        night.wait(1)
        taken, view = taken + 1, night.view
        check_seats(view)
    assert taken > 40
    while len(left := night.result.left) > 1:
        if len(left) == 3 and seed % 2:
            prizes = night.view["deal"]["prizes"]
            amounts = [str(sum(map(Decimal, prizes[:3])) - 9), "4", "3"]
            terms = {"amounts": amounts, "prizes": prizes, "reserve": "1", "tip": "1"}
            night.do("deal", players=left, stacks=[7, 3, 1], **terms)
        night.do("bust", player=left[0], by=left[1:3])

    bought, result = purchases_in(night.night["events"]), night.result
    heads = Decimal("7.77") * (bought["entry"] + (bought["rebuy"] if rebuy_bounty else 0))
    net = Decimal("23.06") * bought["entry"] + 10 * bought["rebuy"] + 7 * bought["add_on"]
    staff, fees = net * Decimal("0.03"), Decimal("2.50") * bought["entry"]
    assert sum(player.bounties for player in result.players) + result.bounties_unassigned == heads
    paid = sum(player.amount for player in result.players) + result.tip
    assert abs(paid + staff - net) <= Decimal("0.005")
    for lines in (result.account.taken, result.account.spent):
        assert sum(line.amount for line in lines) == result.account.total == net + heads + fees
