"""Plays four guards against six goblins in DnD-battler, which must be on PYTHONPATH, and prints the speed as JSON."""

import json
import logging
import time

logging.disable(logging.WARNING)

from DnD_battler import Creature, Encounter

FIGHTS = 1500

# A creature whose side outnumbers the other reads this, and the bestiary leaves it out.
Creature.alt_attack = {"name": None}

heroes = [Creature.load("guard", alignment="heroes") for _ in range(4)]
foes = [Creature.load("goblin", alignment="foes") for _ in range(6)]
encounter = Encounter(*heroes, *foes)
start = time.process_time()
for _ in range(FIGHTS):
    encounter.battle(reset=True)
seconds = time.process_time() - start
print(json.dumps({"speed": FIGHTS / seconds, "rounds": encounter.tally["rounds"] / FIGHTS}))
