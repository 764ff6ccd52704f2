- all: { type: talent, folder: Talents/Attack }

- key: duelist
  name: Duelist
  icon: fencer
  system:
    description: Tick it when you face one foe, and nobody interferes.
    modifiers:
      - { target: skill, skill: Fighting, value: 1, always: false }

- key: brawler
  name: Brawler
  icon: punch
  system:
    description: Tick it when you hit with a fist, a forehead or a chair.
    modifiers:
      - { target: damage, value: 1, always: false }

- key: deadeye
  name: Deadeye
  icon: bullseye
  system:
    description: You call the button, and then you hit it.
    modifiers:
      - { target: skill, skill: Shooting, value: 1 }

- key: heavy-hitter
  name: Heavy hitter
  icon: hammer-drop
  system:
    description: Whatever you hit stays hit.
    modifiers:
      - { target: damage, value: 1 }

- key: ambusher
  name: Ambusher
  icon: backstab
  system:
    description: Tick it against someone who has not seen you.
    modifiers:
      - { target: damage, value: 2, always: false }

- key: pack-tactics
  name: Pack tactics
  icon: three-friends
  system:
    description: Tick it when a friend is fighting the same foe.
    modifiers:
      - { target: skill, skill: Fighting, value: 1, always: false }

- all: { type: talent, folder: Talents/Defense }

- key: fancy-footwork
  name: Fancy footwork
  icon: footsteps
  system:
    description: You were there a moment ago.
    modifiers:
      - { target: defense, value: 1 }

- key: hard-to-kill
  name: Hard to kill
  icon: heart-armor
  system:
    description: Three surgeons have given you up so far.
    modifiers:
      - { target: toughness, value: 1 }

- key: back-to-the-wall
  name: Back to the wall
  icon: brick-wall
  system:
    description: Tick it while you hold a doorway, a stair or a corner.
    modifiers:
      - { target: defense, value: 1, always: false }

- key: berserk
  name: Berserk
  icon: enrage
  system:
    description: "Tick both while the red mist lasts: you hit harder, and forget to duck."
    modifiers:
      - { target: damage, value: 2, always: false }
      - { target: defense, value: -1, always: false }

- key: armored-hull
  name: Armored hull
  icon: metal-plate
  system:
    description: You clank, but you last.
    modifiers:
      - { target: toughness, value: 1 }
      - { target: skill, skill: Stealth, value: -1 }

- all: { type: talent, folder: Talents/Skill }

- key: fleet-of-foot
  name: Fleet of foot
  icon: wingfoot
  system:
    description: Stairs are for people with time.
    modifiers:
      - { target: skill, skill: Athletics, value: 1 }

- key: field-medic
  name: Field medic
  icon: medical-pack
  system:
    description: Your hands are steadiest when everything else is shaking.
    modifiers:
      - { target: skill, skill: Healing, value: 1 }

- key: razor-tongue
  name: Razor tongue
  icon: lips
  system:
    description: Your insults are quoted at the funerals.
    modifiers:
      - { target: skill, skill: Taunt, value: 2 }

- key: dreadful-presence
  name: Dreadful presence
  icon: evil-eyes
  system:
    description: Rooms go quiet. Dogs leave.
    modifiers:
      - { target: skill, skill: Intimidation, value: 2 }

- key: shadow
  name: Shadow
  icon: hooded-figure
  system:
    description: People lock the door with you already inside.
    modifiers:
      - { target: skill, skill: Stealth, value: 2 }

- key: gearhead
  name: Gearhead
  icon: gears
  system:
    description: Machines tell you where it hurts.
    modifiers:
      - { target: skill, skill: Tinkering, value: 1 }
      - { target: skill, skill: Piloting, value: 1 }
