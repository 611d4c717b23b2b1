package com.example.ledger;

public class Account {
    private Money balance = Money.ZERO;

    public void post(Money amount) {
        balance = balance.plus(amount);
    }

    public Money balance() {
        return balance;
    }
}
