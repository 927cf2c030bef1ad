"""Filling in the table of `call` or `pushfold` from one hand of a history."""

import math
from typing import Any

from icmkit.commands.histories import read_history, refuse_if_empty
from icmkit.commands.model import Request
from icmkit.commands.seating import seat_of
from icmkit.errors import InputError, quoted
from icmkit.history import spots
from icmkit.history.given import Given
from icmkit.history.hand import Hand
from icmkit.history.reading import Hands, summaries_with
from icmkit.history.tournaments import Evidence, Key, Setting, key_of
from icmkit.money import known_code, show_chips
from icmkit.words import listed


def load_hand(request: Request, command: str) -> None:
    """Options that were typed win over the hand's."""
    if request.has("stacks"):
        raise InputError("there are both stacks and a hand. Give one of them.", field="stacks")
    hands = read_history(request, "from_hand")
    hand, evidence = _find(hands, request.text("hand_id"))
    if fault := spots.posting_fault(hand):
        raise InputError(f"in hand {hand.id}, {fault}. Type the table in.", field="from_hand")
    loaded = spots.table_options(hand)
    loaded |= _call(request, hand) if command == "call" else _pushfold(request, hand)
    if request.flag("chip_ev"):
        loaded |= {"bounties": None, "progressive": None}
    else:
        loaded |= _setting(request, hands, hand, evidence)
    typed = {name: value for name, value in request.options.items() if value is not None}
    request.options = loaded | typed
    if "field" in loaded and "players_left" not in typed:
        request.options = {**request.options, "chips_in_play": None}
    request.currency = request.text("currency")


def _find(hands: Hands, wanted: str | None) -> tuple[Hand, Evidence]:
    found: list[Hand] = []
    evidence: dict[Key, Evidence] = {}
    for hand in hands:
        evidence.setdefault(key_of(hand), Evidence(hand.site, hand.tournament)).add(hand)
        if (wanted is None or hand.id == wanted.lstrip("#")) and len(found) < 4:
            found.append(hand)
    if len(found) == 1:
        return found[0], evidence[key_of(found[0])]
    if not evidence:
        refuse_if_empty(hands, "from_hand")
        first = hands.skipped[0]
        raise InputError(
            f"the hand at line {first.line:,} is skipped: {first.reason}.", field="from_hand"
        )
    if wanted is None:
        ids = listed([hand.id for hand in found[:3]], last="or")
        raise InputError(
            f"there are several hands. Give one as --hand-id, such as {ids}.", field="hand_id"
        )
    fault = "several different hands have" if found else "no hand that can be read has"
    raise InputError(
        f"{fault} the id {quoted(wanted)}. `icmkit hands` lists them.", field="hand_id"
    )


def _setting(request: Request, hands: Hands, hand: Hand, evidence: Evidence) -> dict[str, Any]:
    own = [one for one in summaries_with(hands) if (one.site, one.tournament) == key_of(hand)[:2]]
    chips = request.amount("chips_in_play")
    given = Given(
        single_table=request.flag("single_table"),
        chips_in_play=None if chips is None else float(chips),
    )
    setting = Setting(evidence, given, own)
    loaded: dict[str, Any] = {}
    said = setting.bounty_words
    if not (request.has("prizes") or request.has("curve")):
        if setting.prizes is None:
            words = ["a hand holds no prizes.", *setting.prize_words, "Add --prizes."]
            raise InputError(" ".join(words), field="prizes")
        loaded |= {"prizes": setting.prizes.tolist(), "currency": known_code(setting.currency)}
        said += setting.prize_words
    elif not request.has("bounties"):
        said += setting.bounty_warnings(request.text("currency"))
    if not (request.has("field") or request.has("players_left")):
        if (others := setting.field_options(hand)) is None:
            raise InputError(
                " ".join(["a hand shows one table, not the field.", *setting.warnings])
                + " Add --single-table if it is the whole field, or --field, or --players-left "
                f"with --chips-in-play (this table has {show_chips(hand.chips)}).",
                field="field",
            )
        loaded |= others | {"field": others["field"] or None}
        said = setting.field_words + said
    request.warnings += [*said, *setting.warnings]
    return loaded


def _call(request: Request, hand: Hand) -> dict[str, Any]:
    hero, order = hand.index_of(hand.hero), spots.preflop_order(hand)
    if (named := request.text("hero")) is not None:
        hero = order[seat_of(named, [hand.players[at].name for at in order], "hero")]
    if hero is None or hero not in order:
        return {}
    loaded: dict[str, Any] = {"hero": order.index(hero) + 1}
    if request.has("range"):
        loaded["hand"] = hand.players[hero].cards
    if not request.has("against"):
        choice = _choice(hand, hero)
        if not (choice and choice.facing):
            raise InputError(
                f"in hand {hand.id}, the hero's first decision is not against all-ins. "
                "Add --against, and --invested for any bets made.",
                field="against",
            )
        loaded["against"] = [seat + 1 for seat in choice.facing]
    return loaded


def _pushfold(request: Request, hand: Hand) -> dict[str, Any]:
    choice = _choice(hand, hand.index_of(hand.hero))
    if not choice or request.has("seat"):
        return {}
    return {"seat": choice.seat + 1, "facing": ",".join(str(seat + 1) for seat in choice.facing)}


def _choice(hand: Hand, hero: int | None) -> spots.Choice | None:
    """The hero's push/fold decision, at any depth."""
    found = [] if hero is None else [one for _, one in spots.decisions(hand, hero, math.inf)]
    return next((one for one in found if isinstance(one, spots.Choice)), None)
