"""A skirmish: its scenario, its record, and the fight that joins its rules to its tactics."""
