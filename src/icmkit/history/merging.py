"""Several summaries of one tournament, as one."""

from collections.abc import Sequence

from icmkit.history.sites import SITES
from icmkit.history.summary import Summary, of_every_entry


def merged(summaries: Sequence[Summary]) -> Summary:
    written = SITES[summaries[0].site].summaries
    return (written.merge if written else of_every_entry)(summaries)
