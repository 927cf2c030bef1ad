"""The dealer's hands, as each site writes them."""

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


SITES = [pokerstars, ggpoker, winamax, wpn, old_wpn, pacific, partypoker, old_partypoker, phh]
