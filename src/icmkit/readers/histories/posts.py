"""Antes and blinds that a site leaves unnamed."""

from icmkit.readers.histories.draft import ALL_CHIPS, Chips, Draft
from icmkit.readers.histories.hand import BLINDS, POSTS


def name_short_posts(draft: Draft) -> None:
    """Turn each all-in made before the cards were dealt into the ante or blind that was due."""
    moves = draft.moves
    short = [at for at, move in enumerate(moves) if move.verb == ALL_CHIPS]
    if not short or any(move.verb not in (*POSTS, ALL_CHIPS) for move in moves):
        return
    antes = {move.name: move.added or 0 for move in moves if move.verb == "ante"}
    # One ante among several players is the big blind's, for the whole table.
    if len(antes) > 1 or (antes and 1 + len(short) >= len(draft.seats)):
        for at in short:
            if moves[at].name not in antes and (moves[at].added or 0) <= max(antes.values()):
                moves[at] = moves[at]._replace(verb="ante")
    names = draft.names
    for at in short:
        if moves[at].verb == ALL_CHIPS:
            behind = names[(names.index(moves[at].name) + 1) % len(names)]
            is_small = not any(move.verb == "small blind" for move in moves) and any(
                move.name == behind and (move.all_in or move.verb == "big blind") for move in moves
            )
            moves[at] = moves[at]._replace(verb="small blind" if is_small else "big blind")


def level_from_posts(draft: Draft) -> tuple[Chips, Chips]:
    """Work out the blinds from what was posted. One that is short or dead follows the other."""
    left = {name: seat.stack for name, seat in draft.seats.items()}
    posted: dict[str, Chips] = dict.fromkeys(BLINDS, 0)
    whole, bets = set(), dict[str, Chips]()
    limp: Chips = 0
    for move in draft.moves:
        if move.street or move.verb not in ("ante", *BLINDS, "fold", "call"):
            break
        left[move.name] -= move.added or 0
        if move.verb in BLINDS:
            posted[move.verb] = bets[move.name] = move.added or 0
            whole |= {move.verb} if left[move.name] > 0 else set()
        elif move.verb == "call":
            limp = max(limp, move.total or bets.get(move.name, 0) + (move.added or 0))
    small, big = (posted[blind] for blind in BLINDS)
    if "big blind" not in whole:
        big = max(big, 2 * small, limp)
    if "small blind" not in whole:
        small = max(small, big // 2 if isinstance(big, int) else big / 2)
    return small, big
