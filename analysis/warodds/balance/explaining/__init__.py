"""`why`: what happens in many fights between two teams, or in a game's scenarios."""
