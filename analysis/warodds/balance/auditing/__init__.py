"""Whether a price is the unit's or the player's: search plays one side of the fights that prices rest on."""
