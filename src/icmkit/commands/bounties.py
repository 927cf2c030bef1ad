"""Bounties for the commands whose players are the whole field."""

from dataclasses import replace

from icmkit.commands.options import Options
from icmkit.commands.seating import BOUNTIES
from icmkit.commands.standings import read_standings
from icmkit.core.ladder import as_ladder
from icmkit.core.standings import Standings
from icmkit.solvers.equities.bounties import refuse_shares

# There are no other tables, so the heads that are given are the whole bounty pool.
FIELD_BOUNTIES = tuple(
    replace(option, is_passed=True) for option in BOUNTIES if option.name != "bounty_pool"
)


def read_beside_bounties(options: Options) -> Standings:
    """The standings. A currency sign on a bounty does not turn prizes in shares into money."""
    standings = read_standings(options.changed(bounties=None, mystery=None))
    if standings.currency or not options.currency:
        return standings
    if not options.has("pool"):
        refuse_shares(as_ladder(standings))
    return replace(standings, prizes=as_ladder(standings, options.currency))
