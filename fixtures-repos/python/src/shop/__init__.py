"""Prices, carts and receipts for a small web shop. All amounts are in cents."""
