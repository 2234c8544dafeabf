"""Mixed teams at a budget."""
