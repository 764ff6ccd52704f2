- all: { folder: Science Fiction }

- key: derelict
  name: The Derelict
  pages:
    - key: map
      name: The Derelict
      type: map
      system:
        map:
          areas:
            - { id: airlock, name: Airlock, at: [0, 180] }
            - { id: spine, name: Spine corridor, at: [290, 180], visibility: 1 }
            - { id: garden, name: Overgrown garden, at: [290, 0], cost: { foot: 2, flight: 2 }, visibility: 0 }
            - {
                id: cargo,
                name: Cargo bay,
                at: [290, 360],
                cost: { foot: 2 },
                complications: [{ name: No gravity, melee: true }],
              }
            - { id: bridge, name: Bridge, at: [580, 180] }
            - { id: nest, name: Nest, at: [580, 0], hidden: true, visibility: 0 }
          links:
            - { from: airlock, to: spine }
            - { from: spine, to: garden }
            - { from: spine, to: cargo }
            - { from: spine, to: bridge, name: Dead bulkhead, shut: true, opens: { trait: Tinkering, difficulty: 3 } }
            - { from: cargo, to: bridge, name: Cable duct, sight: false, test: { trait: Finesse, difficulty: 2 } }
            - { from: garden, to: nest, sight: false }
            - { from: nest, to: bridge, name: Torn ceiling, sight: false, extraCost: 1 }
    - key: notes
      name: Running it
      type: text
      text: >-
        <p>The ship’s log is on the Bridge. A @[pool-foes/patrol-drone] still flies its rounds in the Cargo bay, and a
        @[pool-foes/hull-stalker] sleeps in the Nest, which players cannot see until you reveal it. Work on the
        bulkhead wakes it.</p>

- key: prison
  name: Cell Block Zero
  pages:
    - key: map
      name: Cell Block Zero
      type: map
      system:
        map:
          areas:
            - { id: cells, name: Cells, at: [0, 180], complications: [{ name: Cramped, melee: true }] }
            - { id: yard, name: Exercise ring, at: [290, 180] }
            - { id: control, name: Control booth, at: [290, 0] }
            - {
                id: coolant,
                name: Coolant channel,
                at: [290, 360],
                cost: { foot: 3 },
                visibility: 1,
                complications: [{ name: Freezing mist, ranged: true }],
                hazards: [{ name: Bitter cold, damage: 2, when: roundEnd, save: { attribute: might, difficulty: 1 } }],
              }
            - { id: gantry, name: Gantry, at: [580, 0] }
            - { id: shuttle, name: Shuttle pad, at: [580, 180] }
          links:
            - { from: cells, to: yard }
            - { from: cells, to: coolant, name: Drain cover, shut: true, opens: { trait: Might, difficulty: 2 } }
            - { from: yard, to: control, name: Firing slit, move: false }
            - { from: yard, to: shuttle, name: Laser fence, test: { trait: Athletics, difficulty: 3 } }
            - { from: coolant, to: shuttle, name: Outflow, sight: false }
            - { from: shuttle, to: gantry, name: Ladder, extraCost: 1 }
            - { from: gantry, to: control }
    - key: notes
      name: Running it
      type: text
      text: >-
        <p>The cell doors have just opened by themselves. A @[pool-foes/syndicate-trooper] fires from the Control
        booth, which can be reached only by the Gantry, and @[pool-foes/warden-prime] stands on the Shuttle pad. The
        Coolant channel is quick for swimmers, but the cold hurts anyone who ends a round in it.</p>
