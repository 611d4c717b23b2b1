from shop.catalog import Catalog, Product
from shop.pricing import line_price, shipping_fee


class Cart:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self.quantities: dict[Product, int] = {}

    def add(self, sku: str, quantity: int = 1) -> None:
        if quantity < 1:
            raise ValueError("quantity must be positive")
        product = self._catalog.find(sku)
        self.quantities[product] = self.quantities.get(product, 0) + quantity

    def subtotal(self) -> int:
        return sum(line_price(product, count) for product, count in self.quantities.items())

    def total(self) -> int:
        subtotal = self.subtotal()
        return subtotal + shipping_fee(subtotal)
