from shop.cart import Cart


def format_amount(cents: int) -> str:
    return f"${cents // 100}.{cents % 100:02d}"


def render_receipt(cart: Cart) -> list[str]:
    lines = [f"{count} x {product.name}" for product, count in cart.quantities.items()]
    return [*lines, f"Total {format_amount(cart.total())}"]
