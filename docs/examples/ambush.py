from warodds.rules import D6, Game, LineBattle, Number, Unit, Weapon, rule, successes


class Outlaw(Unit):
    move = Number("inches a turn", 1, 24, title="Move")
    armour = Number("the number to save; 7 for none", 2, 7, title="Armour")
    wounds = Number("wounds", 1, 20)


class Arm(Weapon):  # name, range and min_range come with Weapon
    attacks = Number("dice rolled", 1, 10, title="Attacks")
    skill = Number("the number to hit", 2, 6, title="Skill")
    damage = Number("damage of each hit", 1, 6, 1, title="Damage")


@rule
def strike(dice, attacker, weapon, defender, situation):  # gives the damage dealt
    hits = successes(dice, "to hit", weapon.attacks + situation.charging, D6, weapon.skill + situation.cover)
    return (hits - successes(dice, "save", hits, D6, defender.armour)) * weapon.damage


game = Game(name="ambush", unit=Outlaw, weapon=Arm, attack=strike, battle=LineBattle(health="wounds", move="move"))
