from warodds.rules import D6, Amount, Game, Number, TableBattle, Unit, Weapon, Wounds, rule, successes


class Band(Unit):
    models = Number("models in it", 1, 20, title="Models")
    skill = Number("the number to hit", 2, 6, title="Skill")
    armour = Number("the number to save; 7 for none", 2, 7, title="Armour")
    wounds = Number("wounds of one model", 1, 12, title="Wounds")
    move = Number("inches", 1, 12, 6, title="Move")


class Arm(Weapon):
    attacks = Number("dice for each of these", 1, 10, title="Attacks")
    damage = Amount("what a failed save does to one model", 1, title="Damage")


@rule
def strike(dice, attacker, weapon, defender, situation):  # with all the squad's weapons of one kind
    hits = successes(dice, "to hit", situation.count * weapon.attacks, D6, attacker.skill + situation.cover)
    return Wounds(hits - successes(dice, "save", hits, D6, defender.armour), each=weapon.damage)


game = Game(
    name="raid", unit=Band, weapon=Arm, attack=strike, battle=TableBattle(health="wounds", models="models", move="move")
)
