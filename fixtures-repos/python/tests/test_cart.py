import pytest


def test_small_order_pays_shipping(cart):
    cart.add("PEN", 2)
    assert cart.total() == 890


def test_large_order_ships_free(cart):
    cart.add("LAMP")
    assert cart.total() == 5400


def test_ten_items_earn_the_bulk_discount(cart):
    cart.add("PEN", 10)
    assert cart.subtotal() == 1700


def test_unknown_product_is_rejected(cart):
    with pytest.raises(LookupError):
        cart.add("SOFA")
