- all: { folder: Action Cards }

- key: gallows
  name: Mother Gallows Collects
  pages:
    - key: encounter
      name: Mother Gallows Collects
      type: encounter
      system:
        game: cards
        party: [{ actor: cards-heroes/marisol }, { actor: cards-heroes/tam }]
        cast:
          - { actor: cards-foes/mother-gallows }
          - { actor: cards-foes/bravo, copies: 2 }
        notes: >-
          Draft.

- key: sunday
  name: A Word from Mr. Sunday
  pages:
    - key: encounter
      name: A Word from Mr. Sunday
      type: encounter
      system:
        game: cards
        party: [{ actor: cards-heroes/mei }, { actor: cards-heroes/ray }]
        cast:
          - { actor: cards-foes/mr-sunday }
          - { actor: cards-foes/henchman, copies: 2 }
          - { actor: cards-foes/attack-dog }
        notes: >-
          Draft.

- key: scrapyard
  name: The Scrapyard Wakes
  pages:
    - key: encounter
      name: The Scrapyard Wakes
      type: encounter
      system:
        game: cards
        party: [{ actor: cards-heroes/sefa }, { actor: cards-heroes/kade }]
        cast:
          - { actor: cards-foes/scrap-swarm, copies: 3 }
          - { actor: cards-foes/clone-conscript, copies: 2 }
        notes: >-
          Draft.
