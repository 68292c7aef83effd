"""Turn lines of text into orders. This package uses no database and no mail."""
