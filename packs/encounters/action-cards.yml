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
          - { actor: cards-foes/bravo, copies: 4 }
        notes: >-
          The debt fell due at sundown, and she has come to the tavern in person. She takes two turns a round and hits
          hard, so the heroes cannot spend long on the bravos. She wants paying more than she wants them dead, and
          will take a surrender. Deadly: Marisol and Tam, played with skill, win about 20% of the time, usually in 3
          rounds.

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
          - { actor: cards-foes/henchman, copies: 3 }
          - { actor: cards-foes/attack-dog }
        notes: >-
          A parking garage, after hours. Mr. Sunday and the dog walk straight in, and the henchmen keep shooting
          whoever is in the way. A real fight: Mei and Ray, played with skill, win about 85% of the time, usually in 4
          rounds.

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
          - { actor: cards-foes/scrap-swarm, copies: 5 }
          - { actor: cards-foes/clone-conscript, copies: 3 }
        notes: >-
          Three conscripts were told to guard the salvage, and nobody told them that it moves. They run once the fight
          turns, but the swarms do not. A good place to learn Sweep. Easy: Sefa and Kade, played with skill, win about
          95% of the time, usually in 3 rounds.
