- all: { type: pool, folder: Swashbuckling }

- key: goon
  name: Goon
  icon: bandit
  skills: { fighting: 2, athletics: 1, intimidation: 1 }
  items: [cudgel, pack-tactics]
  system:
    rank: minor
    attributes: { might: 3, finesse: 2, will: 1, cunning: 1 }
    look: Broken nose, tarred pigtail, paid by the hour.
    tactic: fair
    notes: Two for each hero make a brisk fight, and five a real one. They share the heroes out among them.

- key: musketeer
  name: Musketeer
  icon: musket
  skills: { fighting: 1, shooting: 2, athletics: 1 }
  items: [musket, cudgel]
  system:
    rank: minor
    attributes: { might: 2, finesse: 2, will: 2, cunning: 1 }
    look: A bright sash and a smell of burnt powder.
    tactic: skirmisher
    notes: Most dangerous across a courtyard, and backs away from anyone who crosses it. Flees once the side is half beaten.

- key: captain-roake
  name: Captain Roake
  icon: pirate-captain
  skills: { fighting: 4, shooting: 3, athletics: 2, intimidation: 2 }
  items: [flintlock-pistol, cutlass, heavy-hitter]
  system:
    rank: major
    attributes: { might: 4, finesse: 4, will: 3, cunning: 3 }
    look: The harbor watch’s finest hat, and a pistol already cocked.
    tactic: fair
    notes: His name is on every page of the stolen ledger. He shoots from behind his goons, and has too much to lose to run.

- key: the-widow-sable
  name: The Widow Sable
  icon: cloak-dagger
  skills: { fighting: 4, athletics: 3, taunt: 3, stealth: 3 }
  items: [rapier, throwing-knives, main-gauche, buff-coat, duelist]
  system:
    rank: major
    attributes: { might: 3, finesse: 5, will: 4, cunning: 4 }
    look: Black lace, black gloves, and a very plain sword.
    tactic: smart
    notes: A match for two heroes. She uses every trick, and finishes the fallen. She sends flowers beforehand.

- all: { type: pool, folder: Modern }

- key: street-tough
  name: Street tough
  icon: hoodie
  skills: { fighting: 2, athletics: 2 }
  items: [brass-knuckles, riding-leathers]
  system:
    rank: minor
    attributes: { might: 2, finesse: 2, will: 1, cunning: 1 }
    look: Hood up, hands in pockets.
    tactic: coward
    notes: Three for each hero make a brisk fight. Picks on the weakest, and runs as soon as the fight turns.

- key: security-guard
  name: Security guard
  icon: police-officer-head
  skills: { fighting: 2, shooting: 2, athletics: 1, notice: 2 }
  items: [pistol, baton, ballistic-vest]
  system:
    rank: minor
    attributes: { might: 2, finesse: 2, will: 2, cunning: 2 }
    look: A flashlight, a radio and a cold coffee.
    tactic: guard
    notes: Two for each hero make a brisk fight, and five a real one. Holds the post, and surrenders once the side is nearly beaten.

- key: the-locksmith
  name: The Locksmith
  icon: robber-mask
  skills: { fighting: 4, shooting: 4, athletics: 3, stealth: 3, tinkering: 4 }
  items: [submachine-gun, combat-knife, ballistic-vest, ambusher, lockpicks]
  system:
    rank: major
    attributes: { might: 2, finesse: 4, will: 3, cunning: 4 }
    look: Somebody forgettable, in overalls.
    tactic: skirmisher
    notes: A match for one hero. Shoots from a distance, and once the side is half beaten takes the exit that was prepared last week.

- key: colonel-strake
  name: Colonel Strake
  icon: brodie-helmet
  skills: { fighting: 4, shooting: 4, athletics: 2, intimidation: 2 }
  items: [shotgun, { from: grenade, system: { equipped: false } }, combat-knife, ballistic-vest, dreadful-presence]
  system:
    rank: major
    attributes: { might: 3, finesse: 3, will: 4, cunning: 3 }
    look: A pressed uniform from a country that no longer exists.
    tactic: smart
    notes: A match for two heroes. Plays to win. He has one grenade for any who bunch up, so equip it for that throw alone.

- all: { type: pool, folder: Science Fiction }

- key: patrol-drone
  name: Patrol drone
  icon: delivery-drone
  skills: { shooting: 2, athletics: 3, notice: 3 }
  items: [needler]
  system:
    rank: minor
    attributes: { might: 1, finesse: 3, will: 1, cunning: 1 }
    look: A buzzing gray plate with one red eye.
    tactic: skirmisher
    morale: never
    notes: Keeps its distance, and never retreats for good. When you move it by hand, move it by flight. One good swat ends it.

- key: syndicate-trooper
  name: Syndicate trooper
  icon: robot-helmet
  skills: { fighting: 2, shooting: 2, athletics: 2 }
  items: [pulse-rifle, baton, void-suit]
  system:
    rank: minor
    attributes: { might: 2, finesse: 2, will: 2, cunning: 1 }
    look: A mirrored visor, with an advertisement on it.
    tactic: fair
    morale: most
    notes: Two for each hero make a brisk fight, and four a real one. The contract lets them run once the side is nearly beaten.

- key: hull-stalker
  name: Hull stalker
  icon: alien-bug
  skills: { fighting: 3, athletics: 4, stealth: 3 }
  items: [teeth-and-claws, heavy-hitter, ambusher, fleet-of-foot]
  system:
    rank: major
    attributes: { might: 4, finesse: 5, will: 2, cunning: 2 }
    look: Too many knees, folded into the ceiling.
    tactic: brute
    notes: A match for two heroes. Hide it where visibility is 0. Once it shows itself, it goes for the strongest.

- key: warden-prime
  name: Warden Prime
  icon: battle-mech
  skills: { fighting: 2, shooting: 4, athletics: 1, intimidation: 3 }
  items: [plasma-thrower, wrecking-claw, armored-hull]
  system:
    rank: major
    attributes: { might: 5, finesse: 2, will: 4, cunning: 2 }
    look: Three meters of prison machinery, still reading out the regulations.
    tactic: guard
    morale: never
    notes: A match for two heroes, in a long fight. Never leaves its post, and never gives up. Little gets through its hull, so Stun it with a trick first, which adds a wound to each hit that does.
