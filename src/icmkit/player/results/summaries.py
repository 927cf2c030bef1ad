"""A player's own result, from a tournament's summary."""

import re
from dataclasses import replace
from decimal import Decimal

from icmkit.core.errors import printable, quoted
from icmkit.core.option_names import option
from icmkit.player.results.questions import Questions
from icmkit.player.results.record import Finish
from icmkit.readers.histories.skipped import Skipped
from icmkit.readers.histories.summary import Summary

_LATER_DAY = re.compile(r"\b(?:(?:day|stage) ?[2-9]|final (?:day|stage))\b", re.IGNORECASE)


def own_result(
    summary: Summary, hero: str | None, questions: Questions, *, any_advanced: bool
) -> Finish | Skipped:
    """The player's result in one summary.

    `any_advanced` is true if any of the summaries shows the player going through to a later day.
    """
    number = printable(summary.tournament)
    about = f"The summary of tournament {number}"
    entries = [row for row in summary.finishers or summary.standings if row.name == hero]
    is_anothers = hero and summary.finishers and all(row.place != summary.place for row in entries)
    if not summary.advanced and (summary.place is None or is_anothers):
        if not entries or (summary.is_provisional and entries[0].place == 1):
            why = f"has no finish for {quoted(hero)}" if hero else "does not say whose it is"
            doubt = f"{about} {why}. Name the player with {option('hero')}, or leave it out."
            questions.leave_out(f"tournament {number}", "no_hero", doubt)
            return Skipped(summary.file, summary.line, f"the summary {why}", "no_hero")
        prizes = [row.prize for row in entries]
        summary = replace(
            summary,
            place=entries[0].place,
            prize=None if None in prizes else sum(filter(None, prizes), Decimal(0)),
            bounties=Decimal(0),
            extra_cost=sum((row.extra_cost for row in entries), Decimal(0)),
        )
        count, knockouts = len(entries), sum(row.knockouts for row in entries)
    else:
        count, knockouts = 1, 0

    cost, prize, bounties = summary.buy_in * count + summary.extra_cost, summary.prize, None
    doubt = ""
    if not summary.shows_buy_in:
        doubt = f"{about} has no buy-in, nor has its file's name. It is needed for one entry."
    elif not summary.pays_in_kind and cost:
        doubt = (
            f"{about} has its buy-in in another currency than its prizes. All that it cost is "
            f"needed in {summary.currency}."
        )
        count = 1
    elif any_advanced and cost and not summary.advanced and _LATER_DAY.search(summary.title):
        doubt = f"{about} is of a later day. Its buy-in is 0 if you came through an earlier one."
    price = None if doubt else summary.buy_in
    if doubt:
        stated = questions.amount(f"buy-in of {number}", "buy_in_unknown", doubt)
        cost = count * (stated or Decimal(0))
    if prize is None:
        doubt = f"{about} pays a ticket of no stated value."
        prize = questions.amount(f"prize of {number}", "return_incomplete", doubt)
    if knockouts:
        doubt = f"{about} counts your knockouts, and does not say what they paid."
        bounties = questions.amount(f"bounties of {number}", "return_incomplete", doubt)
    return Finish(
        summary.place,
        summary.entrants,
        cost,
        prize,
        bounties or summary.bounties,
        summary.places_paid,
        summary.currency,
        prize_has_bounties=summary.prize_has_bounties,
        tournament=summary.tournament,
        price=price,
        source=f"tournament {number}",
        file=summary.file,
    )
