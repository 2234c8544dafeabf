"""A points formula, fitted to invented neighbours of a roster that are priced by fights."""
