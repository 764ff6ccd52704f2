- all: { type: armor, folder: Armor/Swashbuckling }

- key: buff-coat
  name: Buff coat
  icon: pirate-coat
  system:
    description: Thick hide, cut to be admired.
    modifiers:
      - { target: toughness, value: 1 }

- key: cuirass
  name: Cuirass
  icon: breastplate
  system:
    description: The dent over the heart is the maker’s guarantee.
    weight: heavy
    modifiers:
      - { target: toughness, value: 2 }
      - { target: skill, skill: Athletics, value: -1 }
      - { target: skill, skill: Stealth, value: -1 }

- key: buckler
  name: Buckler
  icon: round-shield
  system:
    description: A steel dinner plate with ambitions.
    weight: light
    modifiers:
      - { target: defense, value: 1 }

- all: { type: armor, folder: Armor/Modern }

- key: riding-leathers
  name: Riding leathers
  icon: leather-vest
  system:
    description: Tick them against fists, clubs and tarmac.
    modifiers:
      - { target: toughness, value: 1, always: false }

- key: ballistic-vest
  name: Ballistic vest
  icon: kevlar-vest
  system:
    description: Fits under a loose shirt, if you do not sit down.
    modifiers:
      - { target: toughness, value: 1 }

- key: riot-armor
  name: Riot armor
  icon: riot-shield
  system:
    description: Plates, pads and a visor that fogs.
    weight: heavy
    modifiers:
      - { target: toughness, value: 2 }
      - { target: skill, skill: Athletics, value: -1 }
      - { target: skill, skill: Stealth, value: -1 }

- all: { type: armor, folder: Armor/Science Fiction }

- key: void-suit
  name: Void suit
  icon: space-suit
  system:
    description: Patches its own holes, given a moment.
    modifiers:
      - { target: toughness, value: 1 }

- key: deflector-belt
  name: Deflector belt
  icon: energy-shield
  system:
    description: Blows slide off its shimmer. Tick its dodge against beams.
    modifiers:
      - { target: defense, value: 1 }
      - { target: dodge, value: 1, always: false }

- key: powered-armor
  name: Powered armor
  icon: shoulder-armor
  system:
    description: A small tank with sleeves. Tick it to lift, shove or hold.
    weight: heavy
    modifiers:
      - { target: toughness, value: 2 }
      - { target: skill, skill: Stealth, value: -2 }
      - { target: physical, value: 1, always: false }
