"""Legal lists at a budget, as competitive players would choose them."""
