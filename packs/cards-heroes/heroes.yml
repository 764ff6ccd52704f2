- all: { type: cards, friendly: true, folder: Swashbuckling }

- key: marisol
  name: Marisol Quill
  icon: swordwoman
  deck: duelists-deck
  items: [rapier, throwing-knives, cutting-wit, quick, iron-guard, salon-fencing]
  system:
    look: A playwright in a fox mask, with ink on her sword hand.
    notes: "The Count banned her play, so she has come to perform the last act in person. Try a Disarm: Bind the blade pays for part of it."

- key: tam
  name: Tam Ironside
  icon: strong-man
  deck: bruisers-deck
  items: [cutlass, flintlock-pistol, buff-coat, crushing-blow, wrestler, tavern-brawling]
  system:
    look: A bosun, poured into a footman’s livery.
    notes: "He was promised that there would be food. Try a Sweep through the bravos: Swing the bench takes a bump off each of them."

- all: { type: cards, friendly: true, folder: Modern }

- key: mei
  name: Mei Calloway
  icon: high-kick
  items: [baton, agile, catch-arrow, wrestler, falling-leaf]
  system:
    look: A stunt double, with tape on every finger.
    notes: She has fallen off better buildings than this one. Throw one foe, and let a friend hit them while they are down.

- key: ray
  name: Ray Delacroix
  icon: western-hat
  deck: schemers-deck
  items: [pistol, brass-knuckles, ballistic-vest, precise, silver-tongue, sideshow-shooting]
  system:
    look: A rhinestone jacket over a very sober holster.
    notes: Left the carnival one town ahead of the sheriff. He can shoot into a melee safely.

- all: { type: cards, friendly: true, folder: Science Fiction }

- key: sefa
  name: Sefa of the Long Watch
  icon: light-sabers
  deck: duelists-deck
  items: [arc-blade, mind-lance, missile-deflection, iron-will, zero-g-boarding]
  system:
    look: Patched robes, magnetic boots and perfect calm.
    notes: The last keeper of a lighthouse between stars. She parries gunfire.

- key: kade
  name: Kade Voss
  icon: cyborg-face
  items: [pulse-rifle, power-fist, void-suit, wired-reflexes, precise, close-quarters]
  system:
    look: Half a face, and the better half is steel.
    notes: Four more payments, and the arm is his.
