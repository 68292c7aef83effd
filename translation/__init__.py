"""The tools that keep the catalogs in step with the code. docs/translating.md says how to use them."""
