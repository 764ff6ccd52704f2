- all: { folder: Modern }

- key: warehouse
  name: Pier Nine Warehouse
  pages:
    - key: map
      name: Pier Nine Warehouse
      type: map
      system:
        map:
          areas:
            - { id: dock, name: Loading dock, at: [0, 180] }
            - { id: floor, name: Open floor, at: [290, 180] }
            - {
                id: spill,
                name: Oil spill,
                at: [580, 180],
                cost: { foot: 2 },
                complications: [{ name: Slick footing, melee: true }],
              }
            - id: stacks
              name: Crate stacks
              at: [290, 360]
              visibility: 1
              effects:
                - name: In cover
                  img: systems/pool-and-pull/icons/brick-wall.svg
                  modifiers: [{ target: defense, value: 1 }, { target: toughness, value: 1 }]
                  when: inside
            - { id: catwalk, name: Catwalk, at: [290, 0] }
            - { id: office, name: Office, at: [580, 0] }
          links:
            - { from: dock, to: floor, name: Roller door, shut: true, opens: { trait: Tinkering, difficulty: 2 } }
            - { from: dock, to: stacks, name: Broken vent, sight: false, test: { trait: Finesse, difficulty: 2 } }
            - { from: floor, to: spill }
            - { from: floor, to: stacks }
            - { from: stacks, to: spill }
            - { from: floor, to: catwalk, name: Ladder, extraCost: 1 }
            - { from: catwalk, to: office }
            - { from: spill, to: office, name: Stairs, sight: false }
    - key: notes
      name: Running it
      type: text
      text: >-
        <p>@[pool-foes/the-locksmith] is at the safe in the Office. A bribed @[pool-foes/security-guard] watches from
        the Catwalk, and there is a @[pool-foes/street-tough] for each hero on the floor. The vent is the quiet way
        in, and the crates behind it give cover.</p>

- key: night-train
  name: The Night Train
  pages:
    - key: map
      name: The Night Train
      type: map
      system:
        map:
          visibility: 2
          areas:
            - { id: sleeper, name: Sleeping car, at: [0, 180], complications: [{ name: Narrow corridor, melee: true }] }
            - { id: dining, name: Dining car, at: [290, 180], cost: { foot: 2 } }
            - { id: mail, name: Mail van, at: [580, 180] }
            - {
                id: rear,
                name: Rear roof,
                at: [145, 0],
                cost: { flight: 3 },
                complications: [{ name: Headwind, ranged: true, movement: true }],
              }
            - {
                id: front,
                name: Front roof,
                at: [435, 0],
                cost: { flight: 3 },
                complications: [{ name: Headwind, ranged: true, movement: true }],
              }
            - { id: engine, name: Engine, at: [725, 0] }
          links:
            - { from: sleeper, to: dining }
            - { from: dining, to: mail, name: Steel door, shut: true, opens: { trait: Might, difficulty: 3 } }
            - { from: sleeper, to: rear, name: Out of the window, sight: false, extraCost: 1 }
            - { from: rear, to: front, name: Gap between cars, test: { trait: Athletics, difficulty: 2 } }
            - { from: front, to: mail, name: Skylight }
            - { from: front, to: engine }
            - { from: mail, to: engine, sight: false }
    - key: notes
      name: Running it
      type: text
      text: >-
        <p>@[pool-foes/colonel-strake] has locked himself in the Mail van, and a @[pool-foes/security-guard] holds the
        Engine. It is dark, so sight reaches two links. In a tunnel, set the map’s visibility to 0 for a round.</p>
