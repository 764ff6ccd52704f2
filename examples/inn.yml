game: pool
map: maps/inn
cast:
  - { actor: pool-heroes/isaude, side: heroes, area: room }
  - { actor: pool-heroes/bram, side: heroes, area: room }
  - { actor: pool-heroes/pip, side: heroes, area: room }
  - { actor: pool-foes/captain-roake, side: foes, area: hallway }
  - { actor: pool-foes/goon, side: foes, area: hallway, copies: 4 }
