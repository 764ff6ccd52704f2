- all: { type: cards, folder: Swashbuckling }

- key: bravo
  name: Bravo
  icon: bandit
  deck: rabble-deck
  items: [rapier]
  system:
    rank: mook
    tactic: fair
    look: A cheap mask and an expensive sneer.
    notes: Three for each hero make a brisk fight, and seven a real one. They arrive by every door at once.

- key: palace-halberdier
  name: Palace halberdier
  icon: pikeman
  deck: standard-deck
  items: [halberd, cuirass]
  system:
    rank: mook
    tactic: guard
    look: Polished until it hurts to look.
    notes: Slow, and hits hard. One for each hero makes a brisk fight, and three a real one.

- key: count-orsolo
  name: Count Orsolo
  icon: carnival-mask
  deck: schemers-deck
  items: [rapier, flintlock-pistol, compromising-letters, silver-tongue, salon-fencing]
  system:
    tactic: smart
    look: A golden mask, and a voice like a knife being put away.
    notes: The host of the masquerade, who means to unmask his enemies at midnight. He uses every trick, and spends Drama on his defenses.

- key: mother-gallows
  name: Mother Gallows
  icon: pirate-flag
  deck: bruisers-deck
  items: [cutlass, blunderbuss, broadside, buff-coat, thick-hide, crushing-blow, master-of-arms, tavern-brawling]
  system:
    harmLimit: 10
    turns: 2
    tactic: brute
    look: Seventy years old, and smoking beside the powder.
    notes: A match for two heroes, with two turns a round. Out at 10 harm. Careless heroes will probably lose. Hanged twice, and did not care for it.

- all: { type: cards, folder: Modern }

- key: henchman
  name: Henchman
  icon: balaclava
  deck: rabble-deck
  items: [pistol, baton]
  system:
    rank: mook
    tactic: skirmisher
    look: A black turtleneck with the firm’s logo.
    notes: Two for each hero make a brisk fight, and five a real one. His shots into a melee hit anyone at all.

- key: attack-dog
  name: Attack dog
  icon: wolf-head
  deck: standard-deck
  items: [teeth-and-claws, quick, gang-up]
  system:
    rank: mook
    size: small
    tactic: fair
    look: A low, fast shape with no collar.
    notes: Small, so it is hard to hit. Comes in pairs.

- key: mr-sunday
  name: Mr. Sunday
  icon: sunglasses
  deck: bruisers-deck
  items: [brass-knuckles, shotgun, thick-hide, wrestler, tavern-brawling]
  system:
    size: large
    turns: 2
    tactic: brute
    look: A white suit, cut from most of a sail.
    notes: A match for one hero, with two turns a round. A careless hero will probably lose. Have him grab first, and apologize sincerely.

- key: the-heron
  name: The Heron
  icon: ninja-head
  deck: duelists-deck
  items:
    [marksmans-rifle, combat-knife, ballistic-vest, precise, quick, ambush, master-of-arms, slippery, close-quarters]
  system:
    harmLimit: 8
    turns: 2
    tactic: skirmisher
    look: A glint on a rooftop, if you are lucky.
    notes: A match for two heroes, with two turns a round. Out at 8 harm. Begin with her target unaware.

- all: { type: cards, folder: Science Fiction }

- key: clone-conscript
  name: Clone conscript
  icon: robot-helmet
  deck: rabble-deck
  items: [blaster, void-suit]
  system:
    rank: mook
    tactic: coward
    look: The same worried face, six times over.
    notes: Four for each hero make a brisk fight, since they run as soon as it turns. Three weeks old, and it shows.

- key: scrap-swarm
  name: Scrap swarm
  icon: tracked-robot
  deck: rabble-deck
  items: [shock-whip, gang-up]
  system:
    rank: mook
    size: small
    tactic: fair
    look: A heap of spare parts that has noticed you.
    notes: Four for each hero make a real fight. An area attack or a Sweep clears them fastest.

- key: siege-walker
  name: Siege walker
  icon: battle-mech
  deck: bruisers-deck
  items: [wrecking-claw, plasma-thrower, powered-armor, thick-hide, master-of-arms]
  system:
    size: large
    harmLimit: 12
    turns: 2
    standingDefense: parry
    tactic: brute
    look: The ground announces it first.
    notes: A match for two heroes, with two turns a round. Out at 12 harm. Careless heroes will probably lose. Easy to hit and hard to hurt; no tiny weapon parries its claw.

- key: the-pale-regent
  name: The Pale Regent
  icon: alien-stare
  deck: schemers-deck
  items:
    [
      arc-blade,
      mind-lance,
      deflector-belt,
      master-of-arms,
      iron-guard,
      slippery,
      missile-deflection,
      iron-will,
      wired-reflexes,
      zero-g-boarding,
    ]
  system:
    harmLimit: 8
    turns: 2
    tactic: smart
    look: Tall, courteous, and not quite touching the floor.
    notes: A match for two heroes, with two turns a round. Out at 8 harm. Careless heroes will probably lose, and so will any two in a psychic fight.
