"""The mail language. Pure: lines of text in, orders out."""
