"""The forecast of each listed choice, for a player. `players/choices.py` says what each feature means.

An attack's own wounds come from the exact odds. Those of later attacks, the unit's or the enemy's, go by mean damage.
"""
