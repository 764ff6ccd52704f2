# The names, descriptions and prices of the thirteen come from the system’s own table, by `system.key`.
- all: { type: complication, folder: Complications }
- { key: prone, icon: falling, system: { key: prone } }
- { key: called-shot, icon: head-shot, system: { key: calledShot } }
- { key: disabling, icon: broken-bone, system: { key: disabling } }
- { key: disarm, icon: drop-weapon, system: { key: disarm } }
- { key: distraction, icon: distraction, system: { key: distraction } }
- { key: grab-and-throw, icon: grab, system: { key: grabAndThrow } }
- { key: knockback, icon: push, system: { key: knockback } }
- { key: pinning, icon: pin, system: { key: pinning } }
- { key: far-range, icon: spyglass, system: { key: farRange } }
- { key: subdual, icon: knockout, system: { key: subdual } }
- { key: sweep, icon: sword-spin, system: { key: sweep } }
- { key: trick-shot, icon: ricochet, system: { key: trickShot } }
- { key: trip, icon: foot-trip, system: { key: trip } }

- key: leg-shot
  name: Leg shot
  icon: leg
  system:
    description: A called shot that slows its target.
    grades:
      - { size: modest, effect: none, bumps: 1 }
    effects:
      - name: Slowed
        img: systems/pool-and-pull/icons/snail.svg
        until: scene
        modifiers:
          - { target: skill, skill: Athletics, value: -2 }
          - { target: physical, value: -1 }
