- all: { folder: Dice Pool }

- key: inn
  name: Last Orders at the Drowned Bell
  pages:
    - key: encounter
      name: Last Orders at the Drowned Bell
      type: encounter
      map: maps/inn
      system:
        game: pool
        partyArea: room
        party: [{ actor: pool-heroes/isaude }, { actor: pool-heroes/bram }]
        cast:
          - { actor: pool-foes/goon, copies: 6, area: hallway }
          - { actor: pool-foes/musketeer, copies: 2, area: hallway }
        notes: >-
          A press gang has come up the stairs for anyone who can still walk. The goons crowd in while the musketeers
          fire from the Hallway, and the boarded window is the only other way out. A good first fight. Easy: Isaude
          and Bram, played with skill, win about 95% of the time, usually in 4 rounds.

- key: boarding
  name: The Widow’s Deck
  pages:
    - key: encounter
      name: The Widow’s Deck
      type: encounter
      map: maps/boarding
      system:
        game: pool
        partyArea: waist
        party: [{ actor: pool-heroes/isaude }, { actor: pool-heroes/bram }]
        cast:
          - { actor: pool-foes/the-widow-sable, area: quarterdeck }
          - { actor: pool-foes/musketeer, area: rigging }
          - { actor: pool-foes/goon, copies: 3, area: waist }
          - { actor: pool-heroes/pip, side: heroes, area: waist }
        notes: >-
          The heroes are over the rail, with Pip at their heels, and the Widow Sable was expecting them. She is the
          danger, and her crew are there to use up the heroes’ actions. Make it plain that the sloop is still
          alongside. Deadly: Isaude, Bram and Pip, played with skill, win about 20% of the time, usually in 5 rounds.

- key: warehouse
  name: The Pier Nine Job
  pages:
    - key: encounter
      name: The Pier Nine Job
      type: encounter
      map: maps/warehouse
      system:
        game: pool
        partyArea: floor
        party: [{ actor: pool-heroes/noor }, { actor: pool-heroes/dutch }]
        cast:
          - { actor: pool-foes/the-locksmith, area: office }
          - { actor: pool-foes/security-guard, area: catwalk }
          - { actor: pool-foes/street-tough, copies: 4, area: floor }
        notes: >-
          The lights come on with the heroes halfway across the floor. The toughs close in, while a bribed guard and
          the Locksmith shoot from above. Heroes who found the vent should start in the Crate stacks, which makes it
          much easier. A real fight: Noor and Dutch, played with skill, win about 75% of the time, usually in 3
          rounds.

- key: night-train
  name: Dinner with the Colonel
  pages:
    - key: encounter
      name: Dinner with the Colonel
      type: encounter
      map: maps/night-train
      system:
        game: pool
        partyArea: dining
        party: [{ actor: pool-heroes/noor }, { actor: pool-heroes/dutch }]
        cast:
          - { actor: pool-foes/colonel-strake, area: dining, tactic: brute }
          - { actor: pool-foes/security-guard, area: dining }
        notes: >-
          Colonel Strake has recognized the heroes over the soup, and lost his temper: tonight he fights as a Brute.
          Give him back his own tactic for a harder and longer fight. The roof is the way around to the Mail van. A
          real fight: Noor and Dutch, played with skill, win about 80% of the time, usually in 5 rounds.

- key: derelict
  name: Something in the Garden
  pages:
    - key: encounter
      name: Something in the Garden
      type: encounter
      map: maps/derelict
      system:
        game: pool
        partyArea: spine
        party: [{ actor: pool-heroes/juno }, { actor: pool-heroes/tally }]
        cast:
          - { actor: pool-foes/hull-stalker, area: nest, hidden: true }
          - { actor: pool-foes/patrol-drone, copies: 2, area: cargo }
        notes: >-
          Two drones challenge the heroes from the Cargo bay, and the noise wakes what lives behind the garden. The
          stalker starts hidden in its Nest. Reveal it as the fight begins, or hold it back for an easier one. Even:
          Juno and Tally, played with skill, win about 60% of the time, usually in 5 rounds.

- key: prison
  name: Breakout
  pages:
    - key: encounter
      name: Breakout
      type: encounter
      map: maps/prison
      system:
        game: pool
        partyArea: cells
        party: [{ actor: pool-heroes/juno }, { actor: pool-heroes/tally }]
        cast:
          - { actor: pool-foes/syndicate-trooper, copies: 5, area: yard }
          - { actor: pool-foes/syndicate-trooper, area: control }
          - { actor: pool-foes/warden-prime, copies: 0, area: shuttle }
        notes: >-
          The cell doors are open, and the night shift is in the Exercise ring. One trooper fires from the Control
          booth, out of easy reach. Warden Prime is in reserve with a count of 0: raise it only for a larger party. A
          real fight: Juno and Tally, played with skill, win about 80% of the time, usually in 4 rounds.
