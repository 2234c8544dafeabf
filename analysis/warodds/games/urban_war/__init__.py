"""Urban War, 2nd edition, modelled from its Italian reference sheet."""
