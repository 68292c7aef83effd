"""Make sense of the lines that are no orders. What is found here can hold an order or propose one."""
