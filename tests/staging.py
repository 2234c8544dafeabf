"""Fights set up by hand, for scripted dice, and rosters and scenarios written for one test."""

from math import sqrt

from warodds.battles.ground.measuring import Obstacle, Point
from warodds.battles.ground.scenario import Initiative
from warodds.battles.inputs import Skill
from warodds.battles.victory import NOBODY
from warodds.engine.events import Note, Roll
from warodds.engine.rolled import RolledDice, Script
from warodds.games.urban_war.armoury.equipment import Weapon, kit_of
from warodds.games.urban_war.rules.skirmish.deployment import take_stock
from warodds.games.urban_war.rules.skirmish.state import Doctrine, Habits, Order, Skirmish
from warodds.games.urban_war.rules.skirmish.table import OFF_THE_TABLE, put
from warodds.games.urban_war.skirmish.scenario import Material
from warodds.games.urban_war.skirmish.setup import add_obstacle, equip
from warodds.games.urban_war.tactics.skills import HABITS
from warodds.questions.narration import Narration

# Hits on 5+, strikes and wounds on 6+, and passes a command test on 10+.
MODEL = {"assault": 4, "shooting": 5, "toughness": 4, "wounds": 1, "command": 5, "size": 2, "move": 4}
UNARMED = {"range": 0, "doctrine": Doctrine.RUSH}
PASS, FAIL = [10, 10], [1, 1]
MISS = [1]
KILL = [10, 10]

PROFILE = {"as": 4, "sh": 4, "st": 4, "t": 4, "w": 1, "cd": 5, "sz": 2, "mv": 4, "cal": 0, "fs": 0}
PROFILE |= {"range": 24, "dam": 4, "shots": 1, "template": "", "commander": "no"}
NO_WEAPON = {"range": "", "dam": "", "shots": ""}


def at(x, y, **fields):
    return {"x": x, "y": y, **fields}


def table(a, b, walls=(), buildings=(), habits=HABITS[Skill.NOVICE], **settings):
    """Every model has a snap-fire order, and a rifle unless it has the `kit` of some unit. `habits` are side A's.

    A wall is (cover, x, y), 6 by 1/2 inch; a building is (x, y), 4 by 4.
    """
    fight = Skirmish().set(**{"width": 60, "depth": 60, "initiative": Initiative.A} | settings)
    fight.victory.set(holder=NOBODY, turn_limit=1, hold_turns=1)
    for cover, x, y in walls:
        add_obstacle(fight, Material[cover.upper()], Obstacle(x, y, 3, 0.25))
    for x, y in buildings:
        add_obstacle(fight, Material.BLOCKING, Obstacle(x, y, 2, 2))
    for number, models in enumerate((a, b)):
        side = fight.sides[number].set(count=len(models), habits=habits if number == 0 else Habits())
        side.set(on_overwatch=sum(model.get("order") == Order.OVERWATCH for model in models))
        side.xs[:] = OFF_THE_TABLE
        for index, fields in enumerate(models):
            fresh = {"wounds_left": fields.get("wounds", 1), "spare_actions": fields.get("calibre", 0)}
            place = {
                "who": number * 40 + index,
                "side": number,
                "index": index,
                "foe": NOBODY,
                "order": Order.SNAP_FIRE,
            }
            model, own = side.models[index], MODEL | fresh | place | fields
            reach, radius = own.pop("range", 24), own.pop("template", 0)
            equip(model, own.pop("kit", kit_of([Weapon("", reach, 4, 1, radius, radius > 0)] * bool(reach), [])), 4)
            put(fight, model.set(**own, pace=own["move"], charge_pace=own["move"]), Point(fields["x"], fields["y"]))
        take_stock(side)
    return fight


class Told:
    """What happened when `rule` ran on exactly these faces."""

    def __init__(self, rule, *arguments, rolls=()):
        script = Script([face for part in rolls for face in (part if isinstance(part, list) else [part])])
        dice = RolledDice(script)
        self.result = rule(dice, *arguments)
        assert script.unused == [], "the script has dice that nobody rolled"
        names = [f"{side}{number}" for side in "AB" for number in range(1, 41)]
        narration = Narration(None, tuple(dice.events), names, {})
        self.rolls = [(event.label, event.need) for event in dice.events if isinstance(event, Roll)]
        self.notes = [narration.told(event) for event in narration.story if isinstance(event, Note)]


def write_units(path, **units):
    """An Urban War roster in which each unit differs from PROFILE as stated."""
    rows = [",".join(map(str, [name, *(PROFILE | changes).values()])) for name, changes in units.items()]
    path.write_text("\n".join([",".join(["name", *PROFILE]), *rows]))
    return path


def write_file(folder, text):
    path = folder / f"file-{len(list(folder.iterdir()))}.toml"
    path.write_text(text)
    return path


def duelling_ground(folder, gap, turn_limit=1, extra=""):
    """Two fixed spots `gap` inches apart, with side A always first."""
    return write_file(
        folder,
        f"""
        question = "skirmish"
        initiative = "a"
        table = {{ width = 20, depth = 100 }}
        deployment = {{ a = {{ x = [10, 10], y = [1, 1] }}, b = {{ x = [10, 10], y = [{gap + 1}, {gap + 1}] }} }}
        victory = {{ condition = "elimination", turn_limit = {turn_limit}, tie_break = "draw" }}
        {extra}
        """,
    )


def score(run):
    return run.probability("winner", "a") + run.probability("winner", "draw") / 2


def score_error(*runs):
    """A score lies in 0..1, so its standard error is at most this, and so is that of a sum or difference of runs."""
    return sqrt(sum(0.25 / run.trials for run in runs))
