package com.example.ledger;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;

class StatementImporterTest {
    private final Account account = new Account();
    private final StatementImporter importer = new StatementImporter(account);

    @Test
    void addsDepositsAndWithdrawals() {
        importer.importRows(List.of("2026-03-01;40.00", "2026-03-02;-12.50"));
        assertEquals(new Money(2750), account.balance());
    }

    @Test
    void readsThousandsSeparators() {
        importer.importRows(List.of("2026-03-03;1,250.00"));
        assertEquals(new Money(125000), account.balance());
    }
}
