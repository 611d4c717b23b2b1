package com.example.ledger;

/** An amount in cents. */
public record Money(long cents) {
    public static final Money ZERO = new Money(0);

    /** Reads an amount as banks print it, such as {@code 1,250.00}. */
    public static Money parse(String text) {
        String digits = text.strip().replace(".", "");
        return new Money(Long.parseLong(digits));
    }

    public Money plus(Money other) {
        return new Money(cents + other.cents);
    }
}
