"""`call --from-hand` on every street. The hand's own result is the oracle."""

from pytest import approx

import scribe
from dealer import play, random_hand, scripted
from icmkit import InputError, call_or_fold, read_hands, read_spot
from icmkit.readers.histories.hand import preflop_order

CARDS = "As Ah 7c 2d Ks Kh Qs Qh 3c 4d 9c 9d Jc"


def history(*plays, stacks=(600, 2500, 800, 1800), hero=3):
    dealt = play(stacks, scripted(*plays), blinds=(100, 200), ante=10, cards=CARDS, hero=hero)
    return ["--from-hand", scribe.pokerstars(dealt), "--single-table", "--prizes", "50,30,20"]


def test_a_flop_all_in_is_the_same_as_the_typed_one(cli):
    loaded = history("fold", 500, "fold", "call", 300, "push", "call")
    typed = "--stacks 590,1990,690,1290 --prizes 50,30,20 --hero 4 --against 2 --hand QsQh"
    typed += " --board 3c4d9c --pot 1140 --invested 4=300"
    first, second = (cli.json("call", *args, "--range", "20%") for args in (loaded, typed.split()))
    for key in ("call", "fold", "outcomes", "board", "pot", "to_call"):
        assert first[key] == second[key], key
    assert "gives its own pot" in cli.error("call", *loaded, "--pot", 900)
    assert "on that street" in cli.error("call", *loaded, "--board", "3c4d9c9d")
    assert cli.json("call", *loaded, "--board", "Ad4d9c")["board"] == "Ad4d9c"


def test_a_side_pot_from_before_the_flop(cli):
    loaded = history("push", "call", "fold", "call", 200, "call", "call", "push", "call")
    # The first all-in is Ann's, which Bo only called.
    before = cli.json("call", *loaded, "--range", "AsAh", "--range", "7c2d")
    assert (before["board"], before["to_call"]) == (None, 390)
    assert not any("did not happen" in warning for warning in before["warnings"])
    turn = cli.json("call", *loaded, "--against", "Bo", "--range", "7c2d")
    assert (turn["board"], turn["pot"], turn["to_call"]) == ("3c4d9c9d", 2310, 1000)
    assert turn["staying"] == [1]
    ends = {end["label"]: end["stacks"] for end in turn["outcomes"]}
    assert ends["Ann > Di > Bo"] == [1910, 700, 690, 2400]


def test_a_hand_with_no_all_in(cli):
    assert "never faces an all-in" in cli.error("call", *history("fold", 500, "fold", "fold"))


def replayed(hands):
    """The streets of the all-ins that were called to a showdown. Each is checked on the way."""
    streets = []
    for hand, spot in hands:
        players = [hand.players[at] for at in preflop_order(hand)]
        last = hand.actions[-1]
        hero = preflop_order(hand).index(last.player)
        shown = hand.board[: 2 * last.street + 4] if last.street else None
        if last.verb not in ("call", "fold") or not (faced := spot.all_in(hero, board=shown)):
            continue
        turns = [a for a in hand.actions if (a.player, a.street) == (last.player, last.street)]
        choices = [turn for turn in turns if turn.verb in ("call", "raise", "bet", "fold")]
        if faced.board != shown or (len(choices) > 1 and len(faced.against) > 1) or hand.run_twice:
            continue  # the hero may have answered an earlier all-in on this street
        ranges = [players[seat].cards or "any" for seat in faced.against]
        if len(ranges) > 1 and not all(players[seat].cards for seat in (hero, *faced.against)):
            continue  # these would be sampled, which is slow
        result = call_or_fold(
            spot.table, prizes=[1], hero=hero, hand=players[hero].cards or "any", range=ranges,
            **vars(faced),
        )  # fmt: skip
        final = [player.stack + player.net for player in players]
        chance = "probability" if last.verb == "call" else "fold_probability"
        ends = [end.stacks for end in result.outcomes if getattr(end, chance)]
        # A site gives the odd chips of a split pot to one player, and may round huge stacks.
        assert any(stacks == approx(final, abs=3 + 1e-7 * sum(final)) for stacks in ends), hand.id
        streets.append(last.street)
    return streets


def loaded(sources):
    for source in sources:
        for hand in read_hands(source):
            if any(action.street and action.all_in for action in hand.actions):
                try:
                    yield hand, read_spot(source, hand_id=hand.id, chip_ev=True)
                except InputError:
                    continue  # unusual posts, or an id that is used twice


def test_made_up_hands_end_as_one_of_the_outcomes():
    streets = replayed(loaded(scribe.pokerstars(random_hand(seed)) for seed in range(60)))
    assert set(streets) >= {1, 2}


def test_real_hands_end_as_one_of_the_outcomes(corpus):
    files = sorted(path for path in (corpus / "hands").rglob("*") if path.is_file())
    assert set(replayed(loaded(files))) >= {1, 2, 3}
