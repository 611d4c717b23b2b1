import pytest

from shop.cart import Cart
from shop.catalog import Catalog, Product


@pytest.fixture
def cart() -> Cart:
    return Cart(Catalog([Product("PEN", "Gel pen", 200), Product("LAMP", "Desk lamp", 5400)]))
