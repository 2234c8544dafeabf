from warodds import urban_war as uw
from warodds.rules import replaces


@replaces("urban-war", "damage_need")
def nothing_is_easy(strength, toughness, charging, modifier, edges):
    """No damage roll passes on less than 4."""
    return max(uw.steps.damage_need(strength, toughness, charging, modifier, edges), 4)
