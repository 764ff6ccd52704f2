"""Plays four guards against six goblins in DnD-battler, which must be on PYTHONPATH, and prints its speeds as JSON."""

import json
import logging
import time

from DnD_battler import Creature, Encounter

FIGHTS = 1000

# A creature whose side outnumbers the other reads this, and the bestiary leaves it out.
Creature.alt_attack = {"name": None}

logging.disable(logging.WARNING)
heroes = [Creature.load("guard", alignment="heroes") for _ in range(4)]
foes = [Creature.load("goblin", alignment="foes") for _ in range(6)]
encounter = Encounter(*heroes, *foes)


def speed():
    start = time.process_time()
    for _ in range(FIGHTS):
        encounter.battle(reset=True)
    return FIGHTS / (time.process_time() - start)


# As it comes, it makes a debug record of each step and prints none.
unlogged = speed()
logging.disable(logging.NOTSET)
print(json.dumps({"speed": speed(), "unlogged": unlogged, "rounds": encounter.tally["rounds"] / (2 * FIGHTS)}))
