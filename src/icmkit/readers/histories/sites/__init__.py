"""Every site that is read. A new one is a `Site`, added here."""

from icmkit.readers.histories.sites import (
    coinpoker,
    ggpoker,
    ignition,
    ipoker,
    pacific,
    partypoker,
    phh,
    pokernow,
    pokerstars,
    pokertracker,
    winamax,
    wpn,
)

SITES = {
    site.name: site
    for site in (
        pokerstars.POKERSTARS,
        ggpoker.GGPOKER,
        winamax.WINAMAX,
        wpn.WPN,
        partypoker.PARTYPOKER,
        pacific.PACIFIC,  # after partypoker, whose first line is the same without a skin
        ignition.IGNITION,
        ipoker.IPOKER,
        coinpoker.COINPOKER,
        pokernow.POKER_NOW,
        phh.PHH,
        pokertracker.POKERTRACKER,
    )
}
