"""Several summaries of one tournament, as one."""

from collections.abc import Sequence

from icmkit.readers.histories.sites import SITES
from icmkit.readers.histories.summary import Summary, of_every_entry


def merged(summaries: Sequence[Summary]) -> Summary:
    written = SITES[summaries[0].site].summaries
    return (written.merge if written else of_every_entry)(summaries)
