"""The made-up tournaments that the review is measured against are ones that could be played."""

from functools import cache
from itertools import pairwise, product

import pytest

from icmkit import read_hands
from icmkit.readers.histories.hand import posting_fault
from tournament_files import CONDITIONS, SITES, write
from tournament_play import HERO, TO_THE_POOL, tournament

played = cache(tournament)


@pytest.mark.parametrize("seed", range(6))
def test_no_chip_player_or_prize_is_lost(seed):
    game = played(seed)
    rules, last = game.rules, game.hands[-1]
    assert len(set(game.order)) == rules.entrants
    assert sum(rules.prizes) == pytest.approx(rules.entrants * TO_THE_POOL, abs=0.1)
    assert rules.prizes == sorted(rules.prizes, reverse=True)
    for hand in game.hands:
        assert sum(hand.dealt.stacks) + sum(hand.field) == rules.entrants * rules.starting_stack
        assert min([*hand.dealt.stacks, *hand.field]) > 0
        assert all(1 < game.place_of(name) <= hand.players_left for name in hand.out)
        if not hand.entries_open:
            tables = -(-hand.players_left // rules.seats)
            assert abs(len(hand.dealt.names) - hand.players_left / tables) < 1
    for hand, after in pairwise(game.hands):
        hero = hand.dealt.hero
        assert (
            after.dealt.stacks[after.dealt.hero] == hand.dealt.stacks[hero] + hand.dealt.nets[hero]
        )
        assert after.players_left <= hand.players_left - len(hand.out)
    assert HERO in last.out or game.order[0] == HERO


@pytest.mark.parametrize(("site", "condition"), list(product(SITES, CONDITIONS)))
def test_the_files_read_back(tmp_path, site, condition):
    game = played(3)
    written = write(game, site, condition, tmp_path)
    hands = read_hands(tmp_path)
    read = {hand.id: hand for hand in hands}
    assert (hands.skipped, read.keys()) == ([], written.keys())
    assert (len(read) < len(game.hands)) == condition.endswith("lost")
    for hand_id, truth in written.items():
        hand, dealt = read[hand_id], truth.dealt
        assert (hand.hero, hand.time, hand.table_number) == (HERO, truth.time, truth.table)
        assert (hand.table_size, posting_fault(hand)) == (9, None)
        nets = {player.name: player.net for player in hand.players}
        assert nets == dict(zip(dealt.names, dealt.nets, strict=True))
        places = {player.name: player.place for player in hand.players if player.place}
        shown = truth.out if site == "PokerStars" else []
        assert places.keys() - {game.order[0]} == set(shown)
        assert all(place == game.place_of(name) for name, place in places.items())
    place = game.place_of(HERO)
    said = [(each.entrants, each.place, float(each.prize)) for each in hands.summaries]
    assert said == ([(45, place, game.rules.prize_for(place))] if "summary" in condition else [])
