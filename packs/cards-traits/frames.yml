- all: { type: weapon, folder: Other Frames }

- key: cutting-wit
  name: Cutting wit
  icon: lips
  system:
    description: For social fights. It leaves no mark, and never heals.
    weight: light
    frame: social

- key: compromising-letters
  name: Compromising letters
  icon: love-letter
  system:
    description: For social fights. You need only read out the first line.
    weight: heavy
    frame: social

- key: storm-wand
  name: Storm wand
  icon: crystal-wand
  system:
    description: For magical fights. Point it away from the face.
    kind: powered
    frame: magical

- key: mind-lance
  name: Mind lance
  icon: psychic-waves
  system:
    description: For psychic fights. One thought, sharpened.
    frame: psychic

- key: broadside
  name: Broadside
  icon: pirate-cannon
  system:
    description: For mass battles. Twenty guns with one opinion.
    kind: powered
    weight: heavy
    area: true
    frame: mass

- all: { type: armor, folder: Other Frames }

- key: spotless-reputation
  name: Spotless reputation
  icon: laurels
  system:
    description: For social fights. Nobody would believe it of you.
    modifiers: []
    frame: social

- key: warding-charm
  name: Warding charm
  icon: gem-pendant
  system:
    description: For magical fights. It grows warm when it is earning its keep.
    modifiers: []
    frame: magical
