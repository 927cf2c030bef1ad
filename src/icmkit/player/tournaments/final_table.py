"""Whether the table with the most chips in a history was the final table."""

from icmkit.player.tournaments.observed import ObservedFacts, is_same_total
from icmkit.readers.histories.summary import Summary


def final_table_source(facts: ObservedFacts, summary: Summary | None) -> str | None:
    """The evidence that it was, in words such as "by the summary", or else None."""
    if is_same_total(facts.lines.chips_beside_others, facts.most_chips):  # as in a shootout
        return None
    if summary and _is_final_by(facts, summary):
        return "by the summary"
    bought = summary.entrants * facts.level_stack if summary else 0
    if is_same_total(facts.lines.final_chips, facts.most_chips) and facts.most_chips >= bought:
        return "by the finishing places"
    return None


def _is_final_by(facts: ObservedFacts, summary: Summary) -> bool:
    """It was if it has exactly the chips that the entrants bought. Rebuys can add more.

    Then its players must be the top finishers, or the owner must bust there in its last place, or
    win the tournament there.
    """
    if is_same_total(facts.most_chips, summary.entrants * facts.starting_stack):
        return True
    if facts.most_chips < summary.entrants * facts.level_stack:
        return False
    names = [finisher.name for finisher in summary.finishers] if summary.is_finished else []
    if any(line_up == set(names[: len(line_up)]) for line_up in facts.line_ups):
        return True
    if summary.place == 1:
        last = facts.sightings()[-1]
        return len(last.busted) == last.players - 1 and is_same_total(last.chips, facts.most_chips)
    if summary.extra_cost:  # The owner's bust may have been an earlier entry's.
        return False
    return any(name in facts.owners and left == summary.place for name, left in facts.busts)
