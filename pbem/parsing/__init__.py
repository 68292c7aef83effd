"""The parser, which turns lines of text into orders. It uses no database and no mail."""
