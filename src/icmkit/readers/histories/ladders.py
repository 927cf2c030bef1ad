"""A summary that gives the ladder, wherever prizes are asked for."""

from icmkit.core.errors import InputError
from icmkit.core.money import known_code
from icmkit.core.notices import Notice
from icmkit.readers.histories.blocks import SUMMARY_START, blocks_in
from icmkit.readers.histories.printed import as_printed
from icmkit.readers.histories.summary import Summary
from icmkit.readers.sheets import Reading, Sheet, list_sheet


def summary_sheet(text: str, reading: Reading) -> Sheet | None:
    """A tournament summary's prizes as a sheet, or None if the text holds no summary."""
    if not SUMMARY_START.search(as_printed(text)):
        return None
    lines = enumerate((line.strip() for line in text.splitlines()), 1)
    blocks = [block for block in blocks_in("", text, lines) if block.is_summary]
    if len(blocks) != 1 or not (read := blocks[0].read):
        reading.refuse(f"prizes has {len(blocks):,} tournament summaries. Give one.")
    try:
        summary = read(blocks[0].lines, "")
    except InputError as error:
        reading.refuse(f"{error.template.rstrip('.')}. Give the prizes as a list.")
    assert isinstance(summary, Summary)
    if not summary.ladder:
        reading.refuse(f"this summary {summary.why_no_ladder}. Give the prizes as a list.")
    sheet = list_sheet(summary.ladder, reading)
    sheet.currency, sheet.notices = known_code(summary.currency), summary.notices
    if why := summary.why_this_ladder:
        said = f"The summary lists no prizes. They follow from its pool, as {why}."
        sheet.notices.append(Notice("prizes_assumed", said, "prizes"))
    return sheet
