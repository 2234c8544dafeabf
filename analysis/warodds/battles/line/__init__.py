"""`LineBattle`, the ready-made fight."""
