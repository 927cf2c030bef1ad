"""What a look-ahead did, in words and as JSON."""

from icmkit.core.money import show_chips
from icmkit.core.words import counted
from icmkit.solvers.horizon import Horizon


def horizon_facts(horizon: Horizon | None) -> list[tuple[str, str]]:
    if horizon is None:
        return []
    facts = [("Look-ahead", _depths(horizon) + (" (auto)" if horizon.auto else ""))]
    if horizon.next_blinds and horizon.rise_after:
        blinds = "/".join(map(show_chips, horizon.next_blinds))
        facts.append(("Next blinds", f"{blinds}, after {counted(horizon.rise_after, 'hand')}"))
    return facts


def _depths(horizon: Horizon) -> str:
    fewest = f"{horizon.fewest_hands} to " if horizon.fewest_hands < horizon.hands else ""
    return fewest + counted(horizon.hands, "hand")


def horizon_notes(horizon: Horizon | None) -> list[str]:
    if horizon is None:
        return []
    how = (
        "It takes the mean of those depths, to even out who has paid the blinds."
        if horizon.fewest_hands < horizon.hands
        else "A fixed depth favours those who have not paid the blinds by its end."
    )
    return [
        f"The look-ahead plays {_depths(horizon)} of push/fold, with the button moving, and then "
        f"uses ICM. {how} It is an estimate."
    ]


def horizon_json(horizon: Horizon | None) -> dict[str, object] | None:
    if horizon is None:
        return None
    return {
        "hands": horizon.hands,
        "fewest_hands": horizon.fewest_hands,
        "auto": horizon.auto,
        "next_blinds": horizon.next_blinds,
        "rise_after": horizon.rise_after,
    }
