"""A service's own database: transactions, migrations, the outbox and paging."""
