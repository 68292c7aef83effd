"""Read the steps of Takenoko as people write them."""
