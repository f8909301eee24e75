"""One name for each GPU, and the inventory of the nodes."""
