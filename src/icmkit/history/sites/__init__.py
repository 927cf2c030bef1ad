"""A small grammar for each site's hand histories."""

from icmkit.history.sites import pacific, partypoker, pokerstars, winamax, wpn

GRAMMARS = (
    pokerstars.POKERSTARS,
    pokerstars.GGPOKER,
    winamax.WINAMAX,
    wpn.WPN,
    wpn.OLD_WPN,
    partypoker.PARTYPOKER,
    pacific.PACIFIC,  # after partypoker, whose first line is the same without a skin
)
