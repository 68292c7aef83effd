"""Keep the database: its tables, transactions, schema and backups."""
