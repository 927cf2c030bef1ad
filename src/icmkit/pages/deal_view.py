"""The deal's page and its sheet. Both show one split, which is picked here."""

from dataclasses import replace

from icmkit.errors import InputError, quoted
from icmkit.pages.asked import Asked, View
from icmkit.pages.site import part_html
from icmkit.prizes.deals import SPLITS, Deal
from icmkit.render import terminal
from icmkit.render.answer import messages
from icmkit.render.html import report_html
from icmkit.reports.deal import agreed_notices, agreed_table, sheet_report
from icmkit.reports.deal_pictures import pictures_report
from icmkit.words import counted


def _split(deal: Deal, asked: Asked) -> str:
    """Unless another was picked, a lock counts."""
    picked = asked.options.text("split")
    if picked and picked not in SPLITS:
        raise InputError(f"there is no {quoted(picked)} split. Pick another.", field="split")
    return picked if picked in deal.splits else "negotiated" if deal.negotiated else "icm"


def deal_view(asked: Asked) -> View:
    answer = asked.answer("deal")
    deal: Deal = answer.result
    split, is_open = _split(deal, asked), asked.options.flag("unfolded")
    sheet = sheet_report(deal, split)
    warnings = messages(agreed_notices(deal, split), asked.spelling)
    agreed = asked.shown(
        answer, replace(sheet, title="The deal", sections=[agreed_table(deal, split)]), warnings
    )
    compared = asked.shown(answer)["html"] if is_open else ""
    saved = asked.shown(asked.answer("save"))["html"] if asked.options.has("amount") else ""
    pictures = report_html(pictures_report(deal), []) if is_open else ""
    return agreed | {
        "html": f"{agreed['html']}{_folded('Compare the splits', compared)}",
        "more": f"{saved}{_folded('Equity and finishing chances', pictures)}",
        "text": terminal.plain(sheet, width=60) + "".join(f"{one}\n" for one in warnings),
        "splits": list(deal.splits),
        "split": split,
        "amounts": list(map(sheet.currency.show, deal.splits[split])),
        "warned": _warned(warnings),
    }


def _folded(title: str, html: object) -> str:
    return part_html("folded", title=title, html=html)


def _warned(warnings: list[str]) -> str:
    """What stands under the amounts, where there is room for one."""
    more = f" And {counted(len(warnings) - 1, 'more warning')} below." * (len(warnings) > 1)
    return warnings[0] + more if warnings else ""


def sheet_view(asked: Asked) -> View:
    deal: Deal = asked.answer("deal").result
    split = _split(deal, asked)
    warnings = messages(agreed_notices(deal, split), asked.spelling)
    return {"html": report_html(sheet_report(deal, split), warnings, "sheet"), "totals": {}}
