"""`TableBattle`, the ready-made fight in two dimensions."""
