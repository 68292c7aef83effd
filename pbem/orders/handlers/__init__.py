"""Handle the orders, with one file for each family of them."""
