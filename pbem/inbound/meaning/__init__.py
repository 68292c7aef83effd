"""Work out what a message means, from its orders and the words around them."""
