"""The dealer's hands, as each site writes them."""

import csv
import io
from dataclasses import replace
from html import escape

STREETS = ["", "flop", "turn", "river"]
POSTS = ("ante", "small blind", "big blind")


def _lines(hand, *, head, seat, move, deal, street, end):
    by_seat = sorted(range(len(hand.names)), key=hand.numbers.__getitem__)
    lines = [*head, *(seat(hand.numbers[at], hand.names[at], hand.stacks[at]) for at in by_seat)]

    def said(moves):
        return [move(hand.names[one[1]], *one[2:]) for one in moves]

    lines += [*said(one for one in hand.moves if one[2] in POSTS), *deal]
    for number in range(hand.streets + 1):
        if number:
            board = hand.board[: number + 2]
            lines.append(street(STREETS[number], board, board[-1 if number > 1 else 0 :]))
        lines += said(one for one in hand.moves if one[0] == number and one[2] not in POSTS)
    return "\n".join([*lines, *end]) + "\n\n"


def _button(hand):
    return hand.numbers[-3 if len(hand.names) > 2 else 0]


def _shown(hand, gap=" "):
    shown = hand.playing if len(hand.playing) > 1 else []
    return [(hand.names[seat], gap.join(hand.cards[seat])) for seat in shown]


def _won(hand, with_uncalled=False):
    back = [hand.uncalled * (with_uncalled and at == hand.bettor) for at in range(len(hand.names))]
    return [(n, won + b) for n, won, b in zip(hand.names, hand.won, back, strict=True) if won + b]


def _own(hand, gap=" "):
    return hand.names[hand.hero], gap.join(hand.cards[hand.hero])


def _starred(name, board, new):
    old = f"[{' '.join(board[:-1])}] " if len(board) > 3 else ""
    return f"*** {name.upper()} *** {old}[{' '.join(new)}]"


def _wordy(colon, ante, amount, raise_by_added=False):
    def move(name, verb, added, total, over, all_in):
        words = f"posts {ante if verb == 'ante' else verb}" if verb in POSTS else verb
        if verb == "raises":
            words += f" {amount(added if raise_by_added else over)} to {amount(total)}"
        elif added:
            words += f" {amount(added)}"
        return f"{name}{colon} {words}{' and is all-in' * all_in}"

    return move


def pokerstars(hand, first=None, amount=str):
    level = "/".join(map(amount, hand.blinds))
    first = first or f"PokerStars Hand #{hand.id}: Tournament #{hand.tournament}, $9.20+$0.80 USD"
    back = f"Uncalled bet ({amount(hand.uncalled)}) returned to {hand.names[hand.bettor]}"
    return _lines(
        hand,
        head=[
            f"{first} Hold'em No Limit - Level IV ({level}) - 2026/03/01 20:15:00 ET",
            f"Table '{hand.tournament} 1' {hand.size}-max Seat #{_button(hand)} is the button",
        ],
        seat=lambda number, name, stack: f"Seat {number}: {name} ({amount(stack)} in chips)",
        move=_wordy(":", "the ante", amount),
        deal=["*** HOLE CARDS ***", "Dealt to {} [{}]".format(*_own(hand))],
        street=_starred,
        end=[
            *[back] * bool(hand.uncalled),
            *(f"{name}: shows [{cards}]" for name, cards in _shown(hand)),
            *(f"{name} collected {amount(won)} from pot" for name, won in _won(hand)),
            "*** SUMMARY ***",
            f"Total pot {amount(hand.pot)} | Rake 0",
        ],
    )


def ggpoker(hand):
    first = f"Poker Hand #TM{hand.id}: Tournament #{hand.tournament}, Omaha Lovers $5"
    return pokerstars(hand, first, "{:,}".format).replace("Level IV (", "Level4(")


def winamax(hand):
    level = "/".join(map(str, [hand.ante] * bool(hand.ante) + list(hand.blinds)))
    return _lines(
        hand,
        head=[
            f'Winamax Poker - Tournament "Soir (2)" buyIn: 4,50€ + 0,50€ level: 3 - HandId: '
            f"#{hand.id} - Holdem no limit ({level}) - 2026/03/01 20:15:00 UTC",
            f"Table: 'Soir (2)({hand.tournament})#0' 9-max Seat #{_button(hand)} is the button",
        ],
        seat="Seat {}: {} ({})".format,
        move=_wordy("", "ante", str),
        deal=["Dealt to {} [{}]".format(*_own(hand)), "*** PRE-FLOP ***"],
        street=_starred,
        end=[
            *(f"{name} shows [{cards}] (High card : Ace)" for name, cards in _shown(hand)),
            *(f"{name} collected {won} from pot" for name, won in _won(hand, True)),
            f"Total pot {hand.pot + hand.uncalled} | No rake",
        ],
    )


def wpn(hand):
    amount = "{:.2f}".format
    return _lines(
        hand,
        head=[
            f"Game Hand #{hand.id} - Tournament #{hand.tournament} - Holdem(No Limit) - Level 3 "
            f"({'/'.join(map(amount, hand.blinds))})- 2026/03/01 20:15:00 UTC",
            f"Table '1' 9-max Seat #{_button(hand)} is the button",
        ],
        seat="Seat {}: {} ({:.2f})".format,
        move=_wordy("", "ante", amount, raise_by_added=True),
        deal=["*** HOLE CARDS ***", "Dealt to {} [{}]".format(*_own(hand))],
        street=_starred,
        end=[
            *(f"{name} shows [{cards}] (a pair [Ah Ad 9c 5s 2d])" for name, cards in _shown(hand)),
            f"Total pot {hand.pot:.2f}",
            *(f"Seat 1: {name} did not show and won {won:.2f}" for name, won in _won(hand)),
        ],
    )


def old_wpn(hand):
    def move(name, verb, added, total, over, all_in):
        word = {"ante": "posts ante"}.get(verb, f"has {verb}" if verb in POSTS else verb)
        word = "allin" if all_in and verb not in POSTS else word
        return f"Player {name} {word}{f' ({added})' * bool(added)}"

    hero, shown = hand.names[hand.hero], dict(_shown(hand))
    return _lines(
        hand,
        head=[
            "Game started at: 2016/3/1 20:15:0",
            f"Game ID: {hand.id} {hand.blinds[0]}/{hand.blinds[1]} $5 Turbo, Table 1 (Hold'em)",
            f"Seat {_button(hand)} is the button",
        ],
        seat="Seat {}: {} ({}).".format,
        move=move,
        deal=[f"Player {hero} received card: [{card}]" for card in hand.cards[hand.hero]],
        street=_starred,
        end=[
            "------ Summary ------",
            f"Pot: {hand.pot}",
            *(
                f"Player {name} {f'shows: Pair [{shown[name]}]' if name in shown else 'mucks'}. "
                f"Bets: 0. Collects: {won}. Wins: 0."
                for name, won in zip(hand.names, hand.won, strict=True)
            ),
        ],
    ).replace("[T", "[10")


def _bracketed(amount, brackets="[]"):
    def move(name, verb, added, total, over, all_in):
        chips = f" {brackets[0]}{amount(added)}{brackets[1]}" * bool(added)
        return f"{name} {'posts ' * (verb in POSTS)}{verb}{chips}"

    return move


def _dealing(name, board, new):
    return f"** Dealing {name} ** [ {', '.join(new)} ]"


def pacific(hand):
    amount = [
        "${:,}".format,
        lambda n: f"{n:,} $".replace(",", "."),
        lambda n: f"{n:,}".replace(",", "\u00a0"),
    ][hand.id % 3]
    return _lines(
        hand,
        head=[
            f"#Game No : {hand.id}",
            f"***** 888poker Hand History for Game {hand.id} *****",
            f"{'/'.join(map(amount, hand.blinds))} Blinds No Limit Holdem - *** 01 03 2026",
            f"Tournament #{hand.tournament} $5 + $0.50 - Table #1 9 Max (Real Money)",
            f"Seat {_button(hand)} is the button",
        ],
        seat=lambda number, name, stack: f"Seat {number}: {name} ( {amount(stack)} )",
        move=_bracketed(amount),
        deal=["** Dealing down cards **", "Dealt to {} [ {} ]".format(*_own(hand, ", "))],
        street=_dealing,
        end=[
            *(f"{name} shows [ {cards} ]" for name, cards in _shown(hand, ", ")),
            *(f"{name} collected [ {amount(won)} ]" for name, won in _won(hand)),
        ],
    )


def partypoker(hand):
    shown, won = dict(_shown(hand, ", ")), dict(_won(hand, True))
    return _lines(
        hand,
        head=[
            f"***** Hand History For Game {hand.id} *****",
            f"{hand.blinds[0]}/{hand.blinds[1]} Tourney Texas Holdem Game Table (NL) "
            f"(SNG Tournament #{hand.tournament}) (Buyin $4.8 + $0.2) - Sun Mar 01",
            f"Table (1) Table #1 (Real Money) -- Seat {_button(hand)} is the button",
            f"Total number of players : {len(hand.names)}/9",
        ],
        seat="Seat {}: {} ({})".format,
        move=_bracketed(str, "()"),
        deal=["** Dealing down cards **", "Dealt to {} [ {} ]".format(*_own(hand, ", "))],
        street=_dealing,
        end=[
            f"Main Pot: {hand.pot}",
            *(
                f"{name} balance 0, "
                + (f"bet 1, collected {won[name]}, net +1" if name in won else "lost 1")
                + (f"[ {shown[name]} ] [ a pair -- Ad,Ah,9c,5s,2d ]" if name in shown else "")
                for name in hand.names
            ),
        ],
    )


def old_partypoker(hand):
    """It leaves the blinds unsaid."""
    amount = "{:,}".format
    text = _lines(
        hand,
        head=[
            f"***** Hand History for Game {hand.id} *****",
            f"NL Texas Hold'em $5 USD Buy-in Trny:{hand.tournament} Level:3 "
            f"Blinds-Antes({hand.blinds[0]}/{hand.blinds[1]} -{hand.ante}) - Sunday",
            f"Seat {_button(hand)} is the button",
        ],
        seat=lambda number, name, stack: f"Seat {number}: {name} ( {amount(stack)} )",
        move=lambda name, verb, *rest: (
            "\0" if verb.endswith("blind") else _bracketed(amount)(name, verb, *rest)
        ),
        deal=["** Dealing down cards **", "Dealt to {} [  {} ]".format(*_own(hand))],
        street=_dealing,
        end=[
            *(f"{name} shows [ {cards} ]a pair." for name, cards in _shown(hand, ", ")),
            *(f"{name} wins {amount(won)} chips" for name, won in _won(hand, True)),
        ],
    )
    return text.replace("\0\n", "")


def phh(hand):
    count = len(hand.names)
    order = [1, 0] if count == 2 else [count - 2, count - 1, *range(count - 2)]
    label = {seat: f"p{at + 1}" for at, seat in enumerate(order)}
    actions = [f"d dh {label[seat]} {''.join(hand.cards[seat])}" for seat in order]
    for street in range(hand.streets + 1):
        if street:
            actions.append(
                "d db " + "".join(hand.board[street + 1 if street > 1 else 0 : street + 2])
            )
        for at, seat, verb, _, total, *_ in hand.moves:
            if at == street and verb not in POSTS:
                word = {"folds": "f", "checks": "cc", "calls": "cc"}.get(verb, f"cbr {total}")
                actions.append(f"{label[seat]} {word}")
    names = ", ".join('"{}"'.format(hand.names[seat].replace('"', '\\"')) for seat in order)
    return (
        f"variant = 'NT'\nantes = {[hand.ante] * count}\n"
        f"blinds_or_straddles = {[*hand.blinds] + [0] * (count - 2)}\n"
        f"starting_stacks = {[hand.stacks[seat] for seat in order]}\n"
        f"actions = {actions}\nplayers = [{names}]\nhand = {hand.id}\n"
    )


def coinpoker(hand):
    amount = "{:,}".format
    wordy = _wordy(":", "ante", amount)

    def move(name, verb, added, total, over, all_in):
        if all_in:
            return f"{name}: ALLIN {amount(added)}"
        return wordy(name, verb, added, total, over, all_in)

    level = "/".join(map(amount, [*hand.blinds, *[hand.ante] * bool(hand.ante)]))
    return _lines(
        hand,
        head=[
            f"CoinPoker Hand #{hand.id}: NLH ({level}) 2026/03/01 20:15:00 CET",
            f"Tournament '₮5.50 Nightcap' '{hand.tournament}' {hand.size}-max "
            f"Seat #{_button(hand)} is the button",
        ],
        seat=lambda number, name, stack: f"Seat {number}: {name} ({amount(stack)} in chips)",
        move=move,
        deal=["*** HOLE CARDS ***", "Dealt to {} [{}]".format(*_own(hand))],
        street=_starred,
        end=[
            *[f"{hand.names[hand.bettor]}: RETURN {amount(hand.uncalled)}"] * bool(hand.uncalled),
            *(f"{name}: shows [{cards}] (High Card)" for name, cards in _shown(hand)),
            *(f"{name} collected {amount(won)} from pot" for name, won in _won(hand)),
            f"Total pot {amount(hand.pot)}",
        ],
    )


def old_coinpoker(hand):
    first = f"CoinPoker Hand #{hand.id}: Tournament #{hand.tournament}, ₮5.50 Nightcap"
    level = "{}/{}".format(*hand.blinds)
    return pokerstars(hand, first).replace(f"- Level IV ({level})", f"({level} ante {hand.ante})")


def names_at(write, hand):
    """What a site calls the players. Ignition has only their positions."""
    if write is not ignition:
        return hand.names
    early = ["UTG", *(f"UTG+{step}" for step in range(1, 7))][: max(len(hand.names) - 3, 0)]
    late = ["Dealer", "Small Blind"][: len(hand.names) - 1]
    positions = [*early, *late, "Big Blind"]
    return [name + " [ME]" * (at == hand.hero) for at, name in enumerate(positions)]


def ignition(hand):
    """Seats are listed round the table, under numbers that say nothing of it."""
    hand = replace(hand, names=names_at(ignition, hand))
    words = {"ante": "Ante chip", "calls": "Call"}

    def move(name, verb, added, total, over, all_in):
        word = words.get(verb, verb.capitalize())
        if all_in:
            word = "All-in(raise)" if verb == "raises" else "All-in"
        return f"{name} : {word}{f' {added}' * bool(added)}{f' to {total}' * (verb == 'raises')}"

    back = f"{hand.names[hand.bettor]} : Return uncalled portion of bet {hand.uncalled}"
    dealt = zip(hand.names, hand.cards, strict=True)
    return _lines(
        hand,
        head=[
            f"{('Ignition', 'Bovada', 'Bodog.eu')[hand.id % 3]} Hand #{hand.id}: HOLDEM Tournament "
            f"#{hand.tournament} TBL#1, Turbo- Level 4 ({hand.blinds[0]}/{hand.blinds[1]}) - 2026"
        ],
        seat=lambda number, name, stack: f"Seat {number * 47 % 211}: {name} ({stack:,} in chips)",
        move=move,
        deal=[
            "*** HOLE CARDS ***",
            *(f"{name} : Card dealt to a spot [{' '.join(cards)}]" for name, cards in dealt),
        ],
        street=_starred,
        end=[
            *[back] * bool(hand.uncalled),
            *(f"{name} : Hand Result {won}" for name, won in _won(hand)),
            "*** SUMMARY ***",
            f"Total Pot({hand.pot})",
        ],
    )


def _suit_first(hand):
    def spelled(cards):
        return [card[1].upper() + card[0].replace("T", "10") for card in cards]

    return replace(hand, cards=list(map(spelled, hand.cards)), board=spelled(hand.board))


def ipoker_text(hand):
    hand, amount = _suit_first(hand), "€{:,.2f}".format
    words = {"ante": "Post Ante", "small blind": "Post SB", "big blind": "Post BB"}

    def move(name, verb, added, total, over, all_in):
        if verb == "raises" and not all_in:
            return f"{name}: Raise (NF) {amount(total)}"
        word = words.get(verb) or ("Allin" if all_in else verb[:-1].capitalize())
        return f"{name}: {word}{f' {amount(added)}' * bool(added)}"

    def seat(number, name, stack):
        return f"Seat {number}: {name} ({amount(stack)} in chips){' DEALER' * (number == button)}"

    button = _button(hand)
    return _lines(
        hand,
        head=[
            f"GAME #{hand.id} Version:26.1 Uncalled:N Texas Hold'em NL  Tournament 2026-03-01/GMT",
            f"Table Size {hand.size}",
            f"Table Twister, {hand.tournament}, (Tournament: Twister Buy-In: €4.65 + €0.35)",
        ],
        seat=seat,
        move=move,
        deal=["*** HOLE CARDS ***", "Dealt to {} [{}]".format(*_own(hand))],
        street=lambda name, board, new: f"*** {name.upper()} *** [{' '.join(new)}]",
        end=[
            "*** SUMMARY ***",
            f"Total pot {amount(hand.pot + hand.uncalled)} Rake €0.00",
            *(f"{name}: Shows [{cards}] One Pair" for name, cards in _shown(hand)),
            *(f"{name}: wins {amount(won)}" for name, won in _won(hand, True)),
        ],
    )


def ipoker(*hands, result=""):
    """A session. An odd id gets the older form: no level, and totals with the uncalled bet."""
    first = hands[0]
    named = f"<tournamentcode>{first.tournament}</tournamentcode><tablesize>9</tablesize>"
    return "\n".join(
        [
            '<?xml version="1.0" encoding="utf-8"?>',
            '<session sessioncode="55"><general><gametype>Holdem NL</gametype>',
            f"<tablename>Twister, {first.tournament if first.id % 2 else 123}</tablename>",
            f"<nickname>{escape(first.names[first.hero])}</nickname>{named * (1 - first.id % 2)}",
            f"<tournamentname>Twister</tournamentname><buyin>€4.65+€0.35</buyin>{result}</general>",
            *(line for hand in hands for line in _ipoker_game(_suit_first(hand), hand.id % 2)),
            "</session>\n",
        ]
    )


def _ipoker_game(hand, is_old):
    codes = {"folds": 0, "small blind": 1, "big blind": 2, "calls": 3, "checks": 4, "bets": 5}
    codes |= {"ante": 15, "raises": 23}
    names, rounds = list(map(escape, hand.names)), [[] for _ in range(hand.streets + 2)]
    for number, (street, seat, verb, added, total, _, all_in) in enumerate(hand.moves, 1):
        code = 7 if all_in and verb == "calls" else codes[verb]
        rounds[0 if verb in POSTS else street + 1].append(
            f'<action no="{number}" player="{names[seat]}" type="{code}" '
            f'sum="{total if code == 23 else added:,}"/>'
        )
    for seat, name in enumerate(names):
        is_seen = seat == hand.hero or (seat in hand.playing and len(hand.playing) > 1)
        cards = " ".join(hand.cards[seat]) if is_seen else "X X"
        rounds[1].append(f'<cards type="Pocket" player="{name}">{cards}</cards>')
    for street in range(1, hand.streets + 1):
        cards = " ".join(hand.board[street + 1 if street > 1 else 0 : street + 2])
        rounds[street + 1].append(f'<cards type="{STREETS[street].title()}">{cards}</cards>')
    level = "<smallblind>{}</smallblind><bigblind>{}</bigblind>".format(*hand.blinds)
    yield f'<game gamecode="{hand.id}"><general>{level * (not is_old)}<players>'
    for seat, name in enumerate(names):
        back = hand.uncalled * (seat == hand.bettor)
        yield (
            f'<player seat="{hand.numbers[seat]}" name="{name}" chips="{hand.stacks[seat]:,}" '
            f'win="{hand.won[seat] + back * is_old:,}" '
            f'bet="{hand.paid[seat] - back * (not is_old):,}"/>'
        )
    yield "</players></general>"
    for number, lines in enumerate(rounds):
        yield from [f'<round no="{number}">', *sorted(lines, reverse=True), "</round>"]
    yield "</game>"


def poker_now(*hands):
    return poker_now_log(entry for hand in hands for entry in poker_now_entries(hand))


def poker_now_log(entries):
    text = io.StringIO()
    rows = [(entry, "2026-03-01T20:15:00.000Z", 10**14 + at) for at, entry in enumerate(entries)]
    csv.writer(text, lineterminator="\n").writerows([("entry", "at", "order"), *rows[::-1]])
    return text.getvalue()


def poker_now_entries(hand, hero_shows=True):
    """Only by showing does the hero give away whose log it is."""
    players = [f'"{name} @ id-{sum(map(ord, name))}"' for name in hand.names]

    def spelled(cards):
        return ", ".join(cards).replace("T", "10").translate(str.maketrans("cdhs", "♣♦♥♠"))

    def move(name, verb, added, total, over, all_in):
        if verb in POSTS:
            words = f"posts {'an' if verb == 'ante' else 'a'} {verb} of {added}"
        else:
            words = f"{verb}{' to' * (verb == 'raises')}{f' {total}' * bool(added)}"
        return f"{name} {words}{' and go all in' * all_in}"

    def street(name, board, new):
        return f"{name.title()}: {spelled(board[: -len(new)])} [{spelled(new)}]"

    seats = sorted(zip(hand.numbers, players, hand.stacks, strict=True))
    shown = {*(hand.playing if len(hand.playing) > 1 else []), *[hand.hero] * hero_shows}
    back = f"Uncalled bet of {hand.uncalled} returned to {players[hand.bettor]}"
    hand = replace(hand, names=players)
    text = _lines(
        hand,
        head=[
            f"-- starting hand #{hand.id} (id: abc123)  (No Limit Texas Hold'em) "
            f"(dealer: {players[hand.numbers.index(_button(hand))]}) --",
            "Player stacks: " + " | ".join("#{} {} ({})".format(*seat) for seat in seats),
            f"Your hand is {spelled(hand.cards[hand.hero])}",
        ],
        seat=lambda *_: "",
        move=move,
        deal=[],
        street=street,
        end=[
            *[back] * bool(hand.uncalled),
            *(f"{name} collected {won} from pot" for name, won in _won(hand)),
            f"-- ending hand #{hand.id} --",
            *(f"{players[seat]} shows a {spelled(hand.cards[seat])}." for seat in sorted(shown)),
        ],
    )
    return list(filter(None, text.split("\n")))


def summary(names, prizes, *, tournament=7001, place=None, playing=0):
    """PokerStars. The first `playing` are still in."""
    paid = [f"${prize:,.2f} ({prize / sum(prizes):.0%})" for prize in prizes] + [""] * len(names)
    rows = [
        f"  {at + 1}: {name} (Norway), {'still playing' if at < playing else paid[at]}"
        for at, name in enumerate(names)
    ]
    return "\n".join(
        [
            f"PokerStars Tournament #{tournament}, No Limit Hold'em",
            "Buy-In: $9.20/$0.80 USD",
            f"{len(names)} players",
            f"Total Prize Pool: ${sum(prizes):.2f} USD",
            *(row.rstrip() for row in rows),
            f"\nYou finished in {place}th place.\n" if place else "",
        ]
    )


# The first can share a file with any other text.
TEXT_SITES = [
    *(pokerstars, ggpoker, winamax, wpn, old_wpn, pacific, partypoker, old_partypoker),
    *(coinpoker, old_coinpoker, ignition, ipoker_text),
]
SITES = [*TEXT_SITES, ipoker, poker_now, phh]
