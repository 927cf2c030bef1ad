"""The files that a site would leave its player after a tournament from `tournament_play`."""

import random
from datetime import UTC

import scribe
from tournament_play import BUY_IN, HERO, TO_THE_POOL

SITES = ("PokerStars", "GGPoker", "Winamax")
CONDITIONS = ("whole", "end lost", "with summary", "start lost")
_FEE = BUY_IN - TO_THE_POOL
_ONES = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_TENS = ("", "X", "XX", "XXX", "XL", "L", "LX")


def write(game, site, condition, folder):
    """Write the hero's files into a folder. Gives the hands in them, by the ids that they have."""
    rng, hands = random.Random(game.id), game.hands
    kept = max(round(len(hands) * rng.uniform(0.6, 0.95)), 1)
    if condition == "end lost":
        hands = hands[:kept]
    elif condition == "start lost":
        hands = hands[-max(kept // 2, 1) :]
    write_hand, write_summary = _WRITERS[site]
    written = [write_hand(game, hand) for hand in hands]
    texts = [text for _, text in written]
    newest_first = site == "GGPoker"
    (folder / "hands.txt").write_text("".join(texts[::-1] if newest_first else texts), "utf-8")
    if condition == "with summary":
        (folder / "summary.txt").write_text(write_summary(game), "utf-8")
    return {hand_id: hand for (hand_id, _), hand in zip(written, hands, strict=True)}


def _headed(text, hand, first, table):
    """A hand from the scribe, with its two lines of heading written anew."""
    _, old_table, rest = text.split("\n", 2)
    button = old_table[old_table.index("Seat #") :]
    return f"{first}\n{table.format(size=f'{hand.dealt.size}-max')} {button}\n{rest}"


def _stamp(time):
    return f"{time:%Y/%m/%d %H:%M:%S}"


def _ordinal(place):
    endings = {} if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{place}{endings.get(place % 10, 'th')}"


def _title(game):
    return "Evening Special" if game.rules.is_scheduled else "Sit & Go"


def _finishing_lines(game, hand):
    for name in hand.out:
        place = game.place_of(name)
        line = f"{name} finished the tournament"
        if not hand.entries_open:  # until then, no place is known
            line += f" in {_ordinal(place)} place"
        prize = game.rules.prize_for(place)
        yield f"{line} and received ${prize:.2f}.\n" if prize else f"{line}\n"
        if place == 2:
            won = f"${game.rules.prizes[0]:.2f}"
            yield f"{game.order[0]} wins the tournament and receives {won} - congratulations!\n"


def _pokerstars(game, hand):
    dealt, level = hand.dealt, _TENS[hand.level // 10] + _ONES[hand.level % 10]
    first = (
        f"PokerStars Hand #{dealt.id}: Tournament #{game.id}, ${TO_THE_POOL:.2f}+${_FEE:.2f} USD "
        f"Hold'em No Limit - Level {level} ({dealt.blinds[0]}/{dealt.blinds[1]}) - "
        f"{_stamp(hand.time)} ET"
    )
    ends = "".join(_finishing_lines(game, hand))
    text = scribe.pokerstars(dealt).replace("*** SUMMARY", f"{ends}*** SUMMARY")
    return str(dealt.id), _headed(text, hand, first, f"Table '{game.id} {hand.table}' {{size}}")


def _pokerstars_summary(game):
    """It is saved when the hero busts, or, for half of the tournaments, asked for afterwards."""
    place = game.place_of(HERO)
    playing = place - 1 if game.id % 2 and place > 2 else 0
    names = [*sorted(game.order[:playing]), *game.order[playing:]]
    text = scribe.summary(
        names, game.rules.prizes, tournament=game.id, place=place, playing=playing
    )
    return text.replace(f" {place}th place", f" {_ordinal(place)} place")


def _ggpoker(game, hand):
    dealt = hand.dealt
    first = (
        f"Poker Hand #TM{dealt.id}: Tournament #{game.id}, {_title(game)} ${BUY_IN} Hold'em No "
        f"Limit - Level{hand.level}({dealt.blinds[0]:,}/{dealt.blinds[1]:,}) - {_stamp(hand.time)}"
    )
    table = f"Table '{hand.table}' {{size}}"
    return f"TM{dealt.id}", _headed(scribe.ggpoker(dealt), hand, first, table)


def _ggpoker_summary(game):
    rules, place = game.rules, game.place_of(HERO)
    prize = f"${rules.prize_for(place):,.2f}".removesuffix(".00")
    return (
        f"Tournament #{game.id}, {_title(game)} ${BUY_IN}, Hold'em No Limit\n"
        f"Buy-in: ${TO_THE_POOL:g}+${_FEE:g}\n"
        f"{rules.entrants} Players\n"
        f"Total Prize Pool: ${rules.entrants * TO_THE_POOL:,.2f}\n"
        f"Tournament started {_stamp(rules.start)}\n"
        f"{_ordinal(place)} : {HERO}, {prize}\n"
        f"You finished the tournament in {_ordinal(place)} place.\n"
        f"You received a total of {prize}.\n"
    )


def _winamax(game, hand):
    dealt, seconds = hand.dealt, int(hand.time.replace(tzinfo=UTC).timestamp())
    hand_id = f"{game.id * 2**32 + hand.table}-{game.hands.index(hand) + 1}-{seconds}"
    level = "/".join(map(str, filter(None, [dealt.ante, *dealt.blinds])))
    first = (
        f'Winamax Poker - Tournament "{_title(game)}" buyIn: {TO_THE_POOL:.2f}€ + {_FEE:.2f}€ '
        f"level: {hand.level} - HandId: #{hand_id} - Holdem no limit ({level}) - "
        f"{_stamp(hand.time)} UTC"
    )
    table = f"Table: '{_title(game)}({game.id})#{hand.table - 1:03}' {{size}} (real money)"
    return hand_id, _headed(scribe.winamax(dealt), hand, first, table)


def _winamax_summary(game):
    rules, place = game.rules, game.place_of(HERO)
    mode, kind = ("tt", "normal") if rules.is_scheduled else ("sng", "sitngo")
    levels = ",".join(
        f"{small}-{big}:{ante}:{rules.level_seconds}:holdem-no-limit"
        for small, big, ante in rules.levels
    )
    prize = rules.prize_for(place)
    return (
        f"Winamax Poker - Tournament summary : {_title(game)}({game.id})\n"
        f"Player : {HERO}\n"
        f"Buy-In : {TO_THE_POOL:.2f}€ + {_FEE:.2f}€\n"
        f"Registered players : {rules.entrants}\n"
        f"Mode : {mode}\nType : {kind}\n"
        f"Levels : Levels : [{levels}]\n"
        f"Prizepool : {rules.entrants * TO_THE_POOL:.2f}€\n"
        f"Tournament started {_stamp(rules.start)} UTC\n"
        f"You finished in {_ordinal(place)} place\n"
    ) + (f"You won {prize:.2f}€\n" if prize else "")


_WRITERS = {
    "PokerStars": (_pokerstars, _pokerstars_summary),
    "GGPoker": (_ggpoker, _ggpoker_summary),
    "Winamax": (_winamax, _winamax_summary),
}
