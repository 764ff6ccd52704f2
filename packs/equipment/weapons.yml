- all: { type: weapon, folder: Weapons/Swashbuckling }

- key: rapier
  name: Rapier
  icon: piercing-sword
  system:
    description: A yard of steel for making a point.
    weight: light

- key: cutlass
  name: Cutlass
  icon: saber-slash
  system:
    description: Short enough for a crowded deck, and heavy enough for a rope.

- key: main-gauche
  name: Main-gauche
  icon: broad-dagger
  system:
    description: A dagger for the other hand. Tick it while you fight with two blades against one foe.
    weight: light
    size: tiny
    modifiers:
      - { target: defense, value: 1, always: false }
      - { target: parry, value: 1, always: false }

- key: cudgel
  name: Cudgel
  icon: wood-club
  system:
    description: Oak, with a notch for every argument that it has won.
    weight: light

- key: halberd
  name: Halberd
  icon: halberd
  system:
    description: An axe, a spike and a hook on seven feet of ash. Slow, and final.
    weight: heavy
    modifiers:
      - { target: damage, value: 1 }
      - { target: skill, value: -1 }

- key: throwing-knives
  name: Throwing knives
  icon: thrown-daggers
  system:
    description: There is always one more in the other boot.
    kind: thrown
    weight: light
    size: tiny

- key: flintlock-pistol
  name: Flintlock pistol
  icon: crossed-pistols
  system:
    description: A bang, a cloud of smoke, and then everyone checks who was hit.
    kind: powered
    dice: 3

- key: musket
  name: Musket
  icon: musket
  system:
    description: Takes a steady shoulder and a good deal of patience.
    kind: powered
    dice: 4
    weight: heavy

- key: blunderbuss
  name: Blunderbuss
  icon: blunderbuss
  system:
    description: Fires nails, gravel or cutlery. Tick its damage in your own Area.
    kind: powered
    dice: 2
    area: true
    modifiers:
      - { target: damage, value: 1, always: false }
      - { target: harm, value: -1 }

- key: longbow
  name: Longbow
  icon: bow-arrow
  system:
    description: Quiet, and unbothered by damp powder.
    kind: muscle

- key: crossbow
  name: Crossbow
  icon: crossbow
  system:
    description: It waits as long as you do. Tick it when you have rested it on something and aimed.
    kind: powered
    dice: 3
    modifiers:
      - { target: skill, value: 1, always: false }
      - { target: attack, value: 1, always: false }

- all: { type: weapon, folder: Weapons/Modern }

- key: brass-knuckles
  name: Brass knuckles
  icon: brass-knuckles
  system:
    description: A firmer handshake.
    kind: unarmed
    weight: light
    size: tiny
    modifiers:
      - { target: damage, value: 1 }

- key: combat-knife
  name: Combat knife
  icon: bowie-knife
  system:
    description: Opens tins, letters and negotiations.
    weight: light
    size: tiny

- key: baton
  name: Baton
  icon: telescopic-baton
  system:
    description: Pocket-sized until the flick of a wrist.
    weight: light

- key: fire-axe
  name: Fire axe
  icon: fire-axe
  system:
    description: In case of emergency, break anything.
    weight: heavy
    modifiers:
      - { target: damage, value: 1 }
      - { target: skill, value: -1 }

- key: pistol
  name: Pistol
  icon: pistol-gun
  system:
    description: Fifteen rounds, and a click at the worst moment.
    kind: powered
    dice: 3

- key: shotgun
  name: Shotgun
  icon: sawed-off-shotgun
  system:
    description: Tick it at arm’s length, where it settles most things.
    kind: powered
    dice: 3
    modifiers:
      - { target: damage, value: 2, always: false }
      - { target: harm, value: 1, always: false }

- key: submachine-gun
  name: Submachine gun
  icon: uzi
  system:
    description: Redecorates a room in two seconds. Tick it when you empty the magazine.
    kind: powered
    dice: 2
    area: true
    modifiers:
      - { target: skill, value: 1, always: false }
      - { target: harm, value: -1 }

- key: marksmans-rifle
  name: Marksman’s rifle
  icon: winchester-rifle
  system:
    description: Tick it when you have had a quiet moment behind the scope.
    kind: powered
    dice: 4
    weight: heavy
    modifiers:
      - { target: skill, value: 1, always: false }
      - { target: attack, value: 1, always: false }

- key: grenade
  name: Grenade
  icon: grenade
  system:
    description: Throw the part that is not the pin. Unequip it once it is thrown, or a tactic will throw it again.
    kind: thrown
    weight: heavy
    area: true
    modifiers:
      - { target: damage, value: 2 }

- all: { type: weapon, folder: Weapons/Science Fiction }

- key: arc-blade
  name: Arc blade
  icon: energy-sword
  system:
    description: A hilt, a hum and a smell of storms. Tick its harm against metal.
    modifiers:
      - { target: damage, value: 1 }
      - { target: harm, value: 1, always: false }

- key: shock-whip
  name: Shock whip
  icon: electric-whip
  system:
    description: Tick it against a machine, or anyone standing in a puddle.
    weight: light
    modifiers:
      - { target: skill, value: 1, always: false }
      - { target: attack, value: 1, always: false }

- key: power-fist
  name: Power fist
  icon: mechanical-arm
  system:
    description: Sold as a tool for loading cargo.
    kind: unarmed
    weight: heavy
    modifiers:
      - { target: damage, value: 2 }
      - { target: skill, value: -1 }

- key: blaster
  name: Blaster
  icon: ray-gun
  system:
    description: The charge light has been blinking for years.
    kind: powered
    dice: 3

- key: needler
  name: Needler
  icon: zat-gun
  system:
    description: No flash, no kick, and small enough for a sleeve.
    kind: powered
    dice: 2
    weight: light
    size: tiny
    modifiers:
      - { target: skill, value: 1 }

- key: pulse-rifle
  name: Pulse rifle
  icon: laser-gun
  system:
    description: Fleet issue. Every one in private hands fell off a shuttle.
    kind: powered
    dice: 4
    weight: heavy

- key: plasma-thrower
  name: Plasma thrower
  icon: flamethrower
  system:
    description: Not to be fired on a ship that you still need.
    kind: powered
    dice: 4
    weight: heavy
    area: true
    modifiers:
      - { target: skill, value: -1 }
      - { target: harm, value: -1 }

- key: wrecking-claw
  name: Wrecking claw
  icon: robot-grab
  system:
    description: Made to take starships apart. No knife will turn it.
    weight: heavy
    size: gigantic
    modifiers:
      - { target: damage, value: 1 }
      - { target: skill, value: -1 }

- all: { type: weapon, folder: Weapons/Natural }

- key: teeth-and-claws
  name: Teeth and claws
  icon: fangs
  system:
    description: Always to hand.
    kind: unarmed
    weight: light
    modifiers:
      - { target: damage, value: 1 }

- all: { type: weapon, folder: Weapons/Spells }

- key: witchfire
  name: Witchfire
  icon: fire-spell-cast
  system:
    description: A spell for physical fights. In Action Cards it pulls Mental, and must be dodged like any shot.
    kind: powered
    column: mental

- key: withering-touch
  name: Withering touch
  icon: evil-hand
  system:
    description: A spell for close quarters. In Action Cards it pulls Mental, and can be parried.
    weight: light
    column: mental
