- all: { type: effect }

- key: blinded
  name: Blinded
  icon: blindfold
  system:
    description: Sand, smoke or a flash has taken their sight.
    modifiers:
      - { target: skill, skill: Fighting, value: -2 }
      - { target: skill, skill: Shooting, value: -3 }
      - { target: defense, value: -2 }
      - { target: attack, value: -2 }
      - { target: parry, value: -1 }
      - { target: dodge, value: -1 }
    until: rounds
    rounds: 2

- key: on-fire
  name: On fire
  icon: flame
  system:
    description: Their clothes are alight. Remove it when someone spends an action beating out the flames.
    damage: 4
    harm: 2
    until: rounds
    rounds: 2

- key: poisoned
  name: Poisoned
  icon: poison-bottle
  system:
    description: Venom makes everything harder, and goes on hurting.
    modifiers:
      - { target: actions, value: -1 }
    damage: 2
    harm: 1
    until: rounds
    rounds: 3

- key: bleeding
  name: Bleeding
  icon: blood
  system:
    description: An open cut. Remove it once it is bound.
    damage: 3
    harm: 1

- key: inspired
  name: Inspired
  icon: inspiration
  system:
    description: A rousing word has put heart into them.
    modifiers:
      - { target: actions, value: 1 }
    until: rounds
    rounds: 3

- key: slowed
  name: Slowed
  icon: snail
  system:
    description: A hurt leg or deep mud makes it hard to run or to get out of the way.
    modifiers:
      - { target: skill, skill: Athletics, value: -2 }
      - { target: physical, value: -1 }

- key: hasted
  name: Hasted
  icon: sprint
  system:
    description: A drug or a spell has quickened them.
    modifiers:
      - { target: finesse, value: 1 }
      - { target: physical, value: 1 }
    until: rounds
    rounds: 3

- key: in-cover
  name: In cover
  icon: brick-wall
  system:
    description: A wall or an upturned table takes part of each blow. Remove it when they step out.
    modifiers:
      - { target: defense, value: 1 }
      - { target: toughness, value: 1 }
      - { target: dodge, value: 1 }
      - { target: armor, value: 1 }

- key: entangled
  name: Entangled
  icon: fishing-net
  system:
    description: A net or a web hampers their arms and legs. Remove it when they cut free.
    modifiers:
      - { target: finesse, value: -2 }
      - { target: defense, value: -1 }
      - { target: combat, value: -1 }
      - { target: physical, value: -1 }

- key: frightened
  name: Frightened
  icon: terror
  system:
    description: They would rather be anywhere else.
    modifiers:
      - { target: will, value: -1 }
      - { target: skill, skill: Fighting, value: -1 }
      - { target: attack, value: -1 }
      - { target: mental, value: -1 }
    until: rounds
    rounds: 2

- key: enraged
  name: Enraged
  icon: enrage
  system:
    description: They hit harder, and forget to guard themselves.
    modifiers:
      - { target: damage, value: 2 }
      - { target: defense, value: -1 }
      - { target: harm, value: 1 }
      - { target: parry, value: -1 }

- key: weakened
  name: Weakened
  icon: back-pain
  system:
    description: Sickness or a curse has sapped their strength.
    modifiers:
      - { target: might, value: -1 }
      - { target: harm, value: -1 }

- key: warded
  name: Warded
  icon: magic-shield
  system:
    description: A charm or a force field blunts whatever hits them.
    modifiers:
      - { target: toughness, value: 2 }
      - { target: armor, value: 2 }
    until: rounds
    rounds: 3

- key: exhausted
  name: Exhausted
  icon: tired-eye
  system:
    description: They have gone too long without sleep. It outlasts the scene, so remove it after a rest.
    modifiers:
      - { target: actions, value: -1 }
    until: removed
