package com.example.ledger;

import java.util.List;

/** Posts the rows of a bank statement, each {@code date;amount}. */
public class StatementImporter {
    private final Account account;

    public StatementImporter(Account account) {
        this.account = account;
    }

    public void importRows(List<String> rows) {
        for (String row : rows) {
            account.post(amountOf(row));
        }
    }

    private Money amountOf(String row) {
        try {
            return Money.parse(row.substring(row.indexOf(';') + 1));
        } catch (NumberFormatException cause) {
            throw new IllegalArgumentException("unreadable row: " + row, cause);
        }
    }
}
