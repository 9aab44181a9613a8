from decimal import ROUND_HALF_UP, Decimal

from surveymix.rounding import mean_text, percent_text


def by_hand(total, count, step):
    return str((Decimal(total) / count).quantize(Decimal(step), ROUND_HALF_UP))


def test_halves_are_rounded_up_as_in_a_spreadsheet():
    for base in range(2, 101):
        for count in range(1, base):
            assert percent_text(count / base) == by_hand(100 * count, base, "1") + "%"
            assert mean_text((4 * base + count) / base) == by_hand(4 * base + count, base, "0.1")


def test_a_few_are_not_none_and_nearly_all_are_not_all():
    assert [percent_text(share) for share in (0, 0.001, 0.999, 1)] == ["0%", "<1%", ">99%", "100%"]


def test_a_mean_has_no_negative_zero_and_no_needless_decimals():
    assert [mean_text(value) for value in (-0.01, -1.25, 1234.5)] == ["0.0", "-1.3", "1,235"]
