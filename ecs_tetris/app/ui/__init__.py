"""What screens are made of, and all that a front end needs to know of them."""
