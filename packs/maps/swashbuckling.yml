- all: { folder: Swashbuckling }

- key: inn
  name: The Drowned Bell
  pages:
    - key: map
      name: The Drowned Bell
      type: map
      system:
        map:
          areas:
            - { id: hallway, name: Hallway, at: [0, 0] }
            - { id: room, name: Room, at: [290, 180] }
            - { id: alley, name: Alley, at: [580, 0] }
          links:
            - { from: room, to: hallway }
            - from: room
              to: alley
              name: Boarded window
              shut: true
              opens: { trait: Might, difficulty: 1 }
              test: { trait: Finesse, difficulty: 1 }
    - key: notes
      name: Running it
      type: text
      text: >-
        <p>Midnight, upstairs at a harbor inn. @[pool-heroes/isaude], @[pool-heroes/bram] and @[pool-heroes/pip] are
        in the Room with a stolen ledger. @[pool-foes/captain-roake] is in the Hallway with a warrant that he wrote
        himself, and three of his men (@[pool-foes/goon]).</p>
        <p>A shot from the Hallway has difficulty 2. When blades meet at the door, split that link into a Doorway, and
        the shot becomes 3. Two heroes can block the way while the third pries the boards off the window with Might,
        and squeezes out on Finesse.</p>

- key: boarding
  name: Boarding Action
  pages:
    - key: map
      name: Boarding Action
      type: map
      system:
        map:
          areas:
            - { id: sloop, name: Your sloop, at: [0, 180] }
            - {
                id: sea,
                name: The sea,
                at: [145, 360],
                cost: { foot: 3 },
                complications: [{ name: Treading water, melee: true, ranged: true }],
              }
            - { id: waist, name: Main deck, at: [290, 180] }
            - {
                id: rigging,
                name: Rigging,
                at: [435, 0],
                cost: { foot: 2 },
                complications: [{ name: One hand for the ship, melee: true }],
              }
            - { id: quarterdeck, name: Quarterdeck, at: [580, 180] }
            - { id: hold, name: Powder hold, at: [435, 360], visibility: 0 }
          links:
            - { from: sloop, to: waist, name: Gap between hulls, extraCost: 1 }
            - { from: sloop, to: sea }
            - { from: sea, to: waist, name: Ship’s side, extraCost: 2 }
            - { from: waist, to: rigging }
            - { from: rigging, to: quarterdeck }
            - { from: waist, to: quarterdeck }
            - { from: waist, to: hold, name: Battened hatch, shut: true, opens: { trait: Might, difficulty: 2 } }
    - key: notes
      name: Running it
      type: text
      text: >-
        <p>@[pool-foes/the-widow-sable] waits on the Quarterdeck, with a @[pool-foes/musketeer] in the Rigging and a
        @[pool-foes/goon] for each hero on the Main deck. If the goons block the way aft, the Rigging goes around
        them.</p>
