from shop.catalog import Product

BULK_QUANTITY = 10
BULK_PERCENT = 15
FREE_SHIPPING_FROM = 5000
SHIPPING_FEE = 490


def bulk_discount(amount: int, quantity: int) -> int:
    if quantity > BULK_QUANTITY:
        return amount * BULK_PERCENT // 100
    return 0


def line_price(product: Product, quantity: int) -> int:
    amount = product.unit_price * quantity
    return amount - bulk_discount(amount, quantity)


def shipping_fee(subtotal: int) -> int:
    return 0 if subtotal >= FREE_SHIPPING_FROM else SHIPPING_FEE
