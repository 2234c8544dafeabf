"""What the battles of every game share: teams, scenarios, victory, the choice of tactics, and jobs for workers."""
