- all: { type: ability, folder: Abilities/Speed }

- key: quick
  name: Quick
  icon: sprint
  system:
    description: You have moved before the others have decided to. Adds 1 to your count.
    speed: true

- key: agile
  name: Agile
  icon: acrobatic
  system:
    description: Adds 1 to your count. Tick it to tumble, vault or balance.
    speed: true
    modifiers:
      - { target: physical, value: 1, always: false }

- key: wired-reflexes
  name: Wired reflexes
  icon: brain-stem
  system:
    description: Adds 1 to your count. Tick it to dodge what a machine has aimed.
    speed: true
    modifiers:
      - { target: dodge, value: 1, always: false }

- all: { type: ability, folder: Abilities/Attack }

- key: precise
  name: Precise
  icon: bullseye
  system:
    description: Your shots into a melee find the one that you meant.
    precise: true

- key: crushing-blow
  name: Crushing blow
  icon: hammer-drop
  system:
    description: You follow through, and through.
    modifiers:
      - { target: harm, value: 1 }

- key: ambush
  name: Ambush
  icon: backstab
  system:
    description: Tick it against someone who has not seen you.
    modifiers:
      - { target: harm, value: 2, always: false }

- key: master-of-arms
  name: Master of arms
  icon: sword-brandish
  system:
    description: Every weapon is your favorite.
    modifiers:
      - { target: attack, value: 1 }

- key: gang-up
  name: Gang up
  icon: three-friends
  system:
    description: Tick it when a friend is fighting the same foe.
    modifiers:
      - { target: attack, value: 1, always: false }

- key: wrestler
  name: Wrestler
  icon: grab
  system:
    description: Tick it to take a hold, keep one or break one.
    modifiers:
      - { target: physical, value: 1, always: false }

- all: { type: ability, folder: Abilities/Defense }

- key: missile-deflection
  name: Missile Deflection
  icon: shield-reflect
  system:
    description: You may parry ranged attacks, and look bored doing it.
    parriesRanged: true

- key: catch-arrow
  name: Catch Arrow
  icon: arrow-cluster
  system:
    description: You may parry ranged attacks. Tick it against anything thrown or loosed from a bow.
    parriesRanged: true
    modifiers:
      - { target: parry, value: 1, always: false }

- key: iron-guard
  name: Iron guard
  icon: sword-clash
  system:
    description: Your blade is always in the way.
    modifiers:
      - { target: parry, value: 1 }

- key: slippery
  name: Slippery
  icon: dodging
  system:
    description: You are mostly coat.
    modifiers:
      - { target: dodge, value: 1 }

- key: thick-hide
  name: Thick hide
  icon: scale-mail
  system:
    description: You notice wounds the next morning.
    modifiers:
      - { target: armor, value: 1 }

- all: { type: ability, folder: Abilities/Wits }

- key: silver-tongue
  name: Silver tongue
  icon: conversation
  system:
    description: You could talk a cat off a fish cart.
    modifiers:
      - { target: social, value: 1 }

- key: iron-will
  name: Iron will
  icon: meditation
  system:
    description: Your mind has one door, and you hold the key.
    modifiers:
      - { target: mental, value: 1 }
