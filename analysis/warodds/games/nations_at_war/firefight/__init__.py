"""A firefight: its scenario and map, and the fight that its rules and its tactics make together."""
