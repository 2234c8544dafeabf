"""Fights set up by hand, for scripted dice, and rosters and scenarios written for one test."""

from math import sqrt
from types import SimpleNamespace

from warodds.battles.ground.scenario import Initiative, Span
from warodds.battles.ground.terrain import add_piece
from warodds.battles.inputs import Skill
from warodds.battles.victory import NOBODY
from warodds.engine.events import Note, Roll
from warodds.engine.records import fields_of
from warodds.engine.rolled import RolledDice, Script
from warodds.games.urban_war.rules.skirmish.choices import choose_only
from warodds.games.urban_war.rules.skirmish.deployment import muster
from warodds.games.urban_war.rules.skirmish.models import place
from warodds.games.urban_war.rules.skirmish.state import Choice, Deed, Doctrine, Habits, Model, Phase, Skirmish
from warodds.games.urban_war.skirmish.fight import DOCTRINES, SEQUENCE
from warodds.games.urban_war.skirmish.scenario import EFFECTS, Material
from warodds.games.urban_war.skirmish.setup import equip
from warodds.games.urban_war.tactics.matchups import appraise
from warodds.games.urban_war.tactics.skills import HABITS, STYLES
from warodds.games.urban_war.weapons import Arm, kit_of
from warodds.questions.narration import Narration

# Hits on 5+, strikes and wounds on 6+, and passes a command test on 10+.
MODEL = {"assault": 4, "shooting": 5, "toughness": 4, "wounds": 1, "command": 5, "size": 2, "move": 4}
UNARMED = {"range": 0, "doctrine": Doctrine.RUSH}
WATCHING, SPENT = {"order": "overwatch"}, {"order": None}
PASS, FAIL = [10, 10], [1, 1]
MISS = [1]
KILL = [10, 10]

PROFILE = {"as": 4, "sh": 4, "st": 4, "t": 4, "w": 1, "cd": 5, "sz": 2, "mv": 4, "cal": 0, "fs": 0}
PROFILE |= {"range": 24, "dam": 4, "shots": 1, "template": "", "commander": "no"}
NO_WEAPON = {"range": "", "dam": "", "shots": ""}


def at(x, y, **fields):
    return {"x": x, "y": y, **fields}


def table(a, b, walls=(), buildings=(), habits=HABITS[Skill.NOVICE], initiative=Initiative.A, objective=None):
    """Side A is to activate. Every model has a snap-fire order, and a rifle unless it has the `kit` of some unit.

    A wall is (cover, x, y), 6 by 1/2 inch; a building is (x, y), 4 by 4; the objective is (x, y, radius). `habits` are
    side A's.
    """
    fight = Skirmish()
    ground, state = fight.ground.set(width=60, depth=60, initiative=initiative), fight.state
    state.victory = fight.victory.set(holder=NOBODY, turn_limit=1, hold_turns=1, by_objective=bool(objective))
    state.set(turn=1, phase=Phase.ACTIVATING).action.set(unit=NOBODY)
    ground.objectives.x[0], ground.objectives.y[0], ground.objectives.radius[0] = objective or (0, 0, 0)
    for kind, x, y in [*walls, *(("blocking", *each) for each in buildings)]:
        across, up = (2, 2) if kind == "blocking" else (3, 0.25)
        effects = [name for name, kinds in EFFECTS.items() if Material[kind.upper()] in kinds]
        add_piece(ground, Span(x - across, x + across), Span(y - up, y + up), effects)
    for number, models in enumerate((a, b)):
        side = fight.sides[number].set(count=len(models), styles=STYLES, habits=habits if number == 0 else Habits())
        for model, fields in zip(side.models, models, strict=False):
            own = {name: value for name, value in (MODEL | fields).items() if name in fields_of(Model)}
            reach, radius = own.pop("range", 24), fields.get("template", 0)
            gun = Arm({"name": "", "range": reach, "dam": 4, "template": radius, "lingering": "lingering" in fields})
            equip(model.set(**own), fields.get("kit") or kit_of([gun] * bool(reach), []), 4)
            model.set(checksum=hash((*sorted(own.items()), reach, radius, id(fields.get("kit")))))
        muster(fight, number)
    for number, models in enumerate((a, b)):
        troops = state.troops[number]
        for index, fields in enumerate(models):
            troops.x[index], troops.y[index] = fields["x"], fields["y"]
            troops.spare_actions[index] = fields.get("spare_actions", troops.spare_actions[index])
            for name in filter(None, [fields.get("order", "snap_fire"), *filter(fields.get, ["shocked", "panicked"])]):
                troops.set(**{name: getattr(troops, name) | 1 << index})
            if "foe" in fields:
                for each, one, other in (
                    (troops, index, fields["foe"]),
                    (state.troops[1 - number], fields["foe"], index),
                ):
                    each.set(engaged=each.engaged | 1 << one).contacts[one] |= 1 << other
    appraise(fight)
    return fight


def status(fight, side=0, index=0):
    """One model as the state has it now."""
    troops = fight.state.troops[side]
    sets = {
        name: bool(getattr(troops, name) >> index & 1) for name in ("shocked", "panicked", "snap_fire", "overwatch")
    }
    return SimpleNamespace(
        **sets,
        at=tuple(place(fight, fight.sides[side].models[index])),
        order=next(filter(sets.get, ["snap_fire", "overwatch"]), None),
        wounds=troops.wounds[index],
        spare_actions=troops.spare_actions[index],
        foes=[foe for foe in range(40) if troops.contacts[index] >> foe & 1],
    )


def choice_of(deed, unit=0, goal=(0, 0), **fields):
    return choose_only(Choice(), deed, unit).set(x=goal[0], y=goal[1], **fields)


def play(fight, *rolls, choices=(), until=lambda state: state.phase == Phase.ACTED):
    """Each of `choices` is made as soon as it is legal. The doctrines make all the others."""
    left = list(choices)

    def decide(dice):
        while not (until(fight.state) or fight.state.is_over):
            SEQUENCE.move_on(dice, fight)
            if until(fight.state) or fight.state.is_over:
                break
            if left and SEQUENCE.is_legal(fight, left[0]):
                choice = left.pop(0)
            else:
                DOCTRINES.pick(fight, choice := fight.choice)
                assert SEQUENCE.is_legal(fight, choice)
            SEQUENCE.apply(dice, fight, choice)

    told = Told(decide, rolls=rolls)
    assert not left, "a choice was never legal"
    return told


def acts(fight, *rolls, choices=()):
    """A1's activation. It has a new order, if it has acted before."""
    fight.state.set(phase=Phase.ACTIVATING, side=0).troops[0].snap_fire |= 1
    return play(fight, *rolls, choices=[choice_of(Deed.ACTIVATE), *choices])


def gives_orders(fight):
    """Side A's, by its doctrines."""
    fight.state.set(phase=Phase.ORDERS, side=0)
    return play(fight, until=lambda state: state.side == 1)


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
