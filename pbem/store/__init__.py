"""The database: its tables, transactions, schema and backups."""
