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
        party: [{ actor: pool-heroes/isaude }, { actor: pool-heroes/bram }, { actor: pool-heroes/pip }]
        cast:
          - { actor: pool-foes/goon, copies: 4, area: hallway }
          - { actor: pool-foes/musketeer, area: alley }
        notes: >-
          Draft.

- key: boarding
  name: The Widow’s Deck
  pages:
    - key: encounter
      name: The Widow’s Deck
      type: encounter
      map: maps/boarding
      system:
        game: pool
        partyArea: sloop
        party: [{ actor: pool-heroes/isaude }, { actor: pool-heroes/bram }, { actor: pool-heroes/pip }]
        cast:
          - { actor: pool-foes/the-widow-sable, area: quarterdeck }
          - { actor: pool-foes/musketeer, area: rigging }
          - { actor: pool-foes/goon, copies: 2, area: waist }
        notes: >-
          Draft.

- key: warehouse
  name: The Pier Nine Job
  pages:
    - key: encounter
      name: The Pier Nine Job
      type: encounter
      map: maps/warehouse
      system:
        game: pool
        partyArea: stacks
        party: [{ actor: pool-heroes/noor }, { actor: pool-heroes/dutch }]
        cast:
          - { actor: pool-foes/the-locksmith, area: office }
          - { actor: pool-foes/security-guard, area: catwalk }
          - { actor: pool-foes/street-tough, copies: 2, area: floor }
        notes: >-
          Draft.

- key: night-train
  name: The Colonel’s Mail
  pages:
    - key: encounter
      name: The Colonel’s Mail
      type: encounter
      map: maps/night-train
      system:
        game: pool
        partyArea: sleeper
        party: [{ actor: pool-heroes/noor }, { actor: pool-heroes/dutch }]
        cast:
          - { actor: pool-foes/colonel-strake, area: dining }
          - { actor: pool-foes/security-guard, area: dining }
        notes: >-
          Draft.

- key: derelict
  name: Something in the Garden
  pages:
    - key: encounter
      name: Something in the Garden
      type: encounter
      map: maps/derelict
      system:
        game: pool
        partyArea: airlock
        party: [{ actor: pool-heroes/juno }, { actor: pool-heroes/tally }]
        cast:
          - { actor: pool-foes/hull-stalker, area: nest }
          - { actor: pool-foes/patrol-drone, copies: 2, area: cargo }
        notes: >-
          Draft.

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
          - { actor: pool-foes/syndicate-trooper, copies: 2, area: yard }
        notes: >-
          Draft.
