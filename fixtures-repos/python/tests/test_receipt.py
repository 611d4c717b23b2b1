import pytest

from shop.receipt import format_amount, render_receipt


@pytest.mark.parametrize(("cents", "text"), [(5, "$0.05"), (1200, "$12.00")])
def test_amounts_have_two_decimals(cents, text):
    assert format_amount(cents) == text


def test_receipt_ends_with_the_total(cart):
    cart.add("LAMP")
    assert render_receipt(cart) == ["1 x Desk lamp", "Total $54.00"]
