from decimal import Decimal

import pytest

from icmkit.core.money import as_currency, show_chips, show_percent


@pytest.mark.parametrize(
    ("share", "shown"), [(0.3125, "31.3%"), (0.0005, "0.1%"), (-0.3125, "-31.3%"), (-1e-9, "0.0%")]
)
def test_display_rounds_half_away_from_zero(share, shown):
    assert show_percent(share) == shown


@pytest.mark.parametrize(
    ("code", "amount", "shown"),
    [
        ("gbp", -1234.5, "-£1,234.50"),
        ("JPY", 1234.5, "¥1,235"),
        ("CHF", 2.675, "CHF\u00a02.68"),
        (None, Decimal("0.125"), "0.125"),
        (None, 1234567890123.45, "1,234,567,890,123.45"),
    ],
)
def test_money_is_shown_whole(code, amount, shown):
    assert as_currency(code).show(amount) == shown


def test_chips_in_any_unit():
    assert [show_chips(x) for x in (44500000.0, 12.5, 1 / 3, 2e-7)] == [
        "44,500,000",
        "12.5",
        "0.3333",
        "0.0000002",
    ]
