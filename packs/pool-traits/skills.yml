- all: { type: skill, folder: Skills }

- key: fighting
  name: Fighting
  icon: crossed-swords
  system:
    description: Blades, fists and furniture. Its rating is also your Defense.
    countsAs: fighting

- key: shooting
  name: Shooting
  icon: crosshair
  system:
    description: Bows, guns and anything else with a dangerous end.
    countsAs: shooting

- key: athletics
  name: Athletics
  icon: sprint
  system:
    description: Run, climb, swim and throw. Each success carries you one Area.
    countsAs: athletics

- key: healing
  name: Healing
  icon: bandage-roll
  system:
    description: Stabilizes the dying.
    countsAs: healing
    attribute: cunning

- key: stealth
  name: Stealth
  icon: hidden
  system:
    description: Be somewhere that nobody is looking.

- key: notice
  name: Notice
  icon: semi-closed-eye
  system:
    description: The loose board, the second shadow, the bulge in the coat.
    attribute: cunning

- key: taunt
  name: Taunt
  icon: shouting
  system:
    description: Say the thing that makes them drop their guard.
    attribute: cunning

- key: intimidation
  name: Intimidation
  icon: angry-eyes
  system:
    description: Let them imagine the rest.
    attribute: will

- key: persuasion
  name: Persuasion
  icon: conversation
  system:
    description: Charm, bargain and give orders that are obeyed.
    attribute: will

- key: deception
  name: Deception
  icon: domino-mask
  system:
    description: Feints, false names and “look behind you”.
    attribute: cunning

- key: tinkering
  name: Tinkering
  icon: monkey-wrench
  system:
    description: Locks, engines and computers, mended or otherwise.
    attribute: cunning

- key: piloting
  name: Piloting
  icon: steering-wheel
  system:
    description: Horses, cars and starships, all too fast.

- key: lore
  name: Lore
  icon: open-book
  system:
    description: You read about this once.
    attribute: cunning
