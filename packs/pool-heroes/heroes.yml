- all: { type: pool, friendly: true, folder: Swashbuckling }

- key: isaude
  name: Isaude Verrin
  icon: swordwoman
  skills: { fighting: 4, shooting: 2, athletics: 3, taunt: 2, notice: 1 }
  items: [rapier, flintlock-pistol, duelist, razor-tongue]
  system:
    attributes: { might: 3, finesse: 4, will: 3, cunning: 3 }
    look: A fencing mistress in a borrowed coat, smiling at the wrong moment.
    notes: "She won the harbormaster’s secret ledger at cards, and he wants it back. Taunt a foe to Stun them, then lunge: a Stunned target takes an extra wound."

- key: bram
  name: Bram Oakhallow
  icon: strong-man
  skills: { fighting: 3, shooting: 1, athletics: 2, intimidation: 3, healing: 1 }
  items: [cutlass, brawler, back-to-the-wall]
  system:
    attributes: { might: 4, finesse: 2, will: 3, cunning: 2 }
    look: A ship’s carpenter about the size of the door.
    notes: He has been meaning to retire for nine years. Let him block the way, or pry the boards off the window.

- key: pip
  name: Pip Larkspur
  icon: hood
  skills: { fighting: 2, athletics: 3, stealth: 3, healing: 2, deception: 2 }
  items: [throwing-knives, main-gauche, fleet-of-foot, surgeons-roll]
  system:
    attributes: { might: 2, finesse: 4, will: 2, cunning: 3 }
    look: An apothecary’s runaway apprentice, all elbows and pockets.
    notes: The only one who can read the ledger’s cipher, and the only one who fits easily through a window.

- all: { type: pool, friendly: true, folder: Modern }

- key: noor
  name: Noor Haddad
  icon: spy
  skills: { fighting: 3, shooting: 3, athletics: 2, notice: 3, deception: 3 }
  items: [pistol, baton, ballistic-vest, deadeye]
  system:
    attributes: { might: 2, finesse: 4, will: 3, cunning: 4 }
    look: A gray raincoat, and eyes that have already counted the exits.
    notes: Her agency says that she died in Lisbon. She would like to know who filed the report.

- key: dutch
  name: Dutch Okafor
  icon: fire-axe
  skills: { fighting: 3, shooting: 1, athletics: 3, healing: 3, piloting: 2 }
  items: [fire-axe, riding-leathers, field-medic, trauma-kit]
  system:
    attributes: { might: 4, finesse: 3, will: 3, cunning: 2 }
    look: A firefighter’s shoulders, and a voice made for calming horses.
    notes: He runs toward the noise. Keep him in the Area of whoever is likeliest to fall.

- all: { type: pool, friendly: true, folder: Science Fiction }

- key: juno
  name: Juno Tarrak
  icon: astronaut-helmet
  skills: { fighting: 2, shooting: 4, athletics: 2, piloting: 4, taunt: 2 }
  items: [blaster, combat-knife, void-suit, gearhead]
  system:
    attributes: { might: 2, finesse: 4, will: 3, cunning: 3 }
    look: A flight suit with the badges of three navies, all unpicked.
    notes: She owes money in eleven systems, and is deadliest from the next Area.

- key: tally
  name: Tally-9
  icon: vintage-robot
  skills: { fighting: 3, shooting: 2, athletics: 1, tinkering: 3, lore: 3 }
  items: [power-fist, needler, armored-hull]
  system:
    attributes: { might: 4, finesse: 2, will: 3, cunning: 3 }
    look: A cargo robot with a flower painted over its serial number.
    notes: It read its own warranty, and concluded that it was a person.
