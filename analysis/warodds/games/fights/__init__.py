"""What whole fights share in both games: teams, scenario files, victory and the choice of tactics."""
