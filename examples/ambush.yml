game: cards
rulings:
  cards:
    order: pull
cast:
  - actor: cards-heroes/marisol
    side: heroes
    tactic: fair
  - side: foes
    copies: 2
    actor:
      name: Dock rat
      system:
        harmLimit: 3
      items:
        - { name: Boat hook, type: weapon, system: { weight: medium } }
