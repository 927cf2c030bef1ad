from icmkit.readers.histories.skipped import Skipped, skip_notices


def said(skipped):
    return [notice.message for notice in skip_notices(skipped)]


def test_each_file_is_named_once_however_much_is_skipped_before_it():
    cash = [Skipped("a", line, "a cash game", "cash_game") for line in range(1, 31)]
    assert said([*cash, Skipped("b", 1200, "no hand", "unknown_format")]) == [
        "Skipped a, line 1 and 29 more: a cash game.",
        "Skipped b, line 1,200: no hand.",
    ]


def test_damaged_hands_do_not_hide_another_kind_of_reason():
    damaged = [Skipped("a", line, f"damaged: {line}", "damaged") for line in range(1, 11)]
    (only,) = said([*damaged, Skipped("a", 99, "a cash game", "cash_game")])
    assert only.endswith("line 4: damaged: 4; line 99: a cash game; and 6 more like these.")
