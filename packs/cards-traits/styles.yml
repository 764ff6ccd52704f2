- all: { type: style, folder: Combat Styles }

- key: salon-fencing
  name: Salon fencing
  icon: fencer
  system:
    description: Taught in mirrored rooms, to people who mean to win politely.
    elements:
      - { name: Bind the blade, fits: [disarm] }
      - { name: Thread the needle, fits: [calledShot, disabling] }
      - { name: False opening, fits: [distraction] }

- key: tavern-brawling
  name: Tavern brawling
  icon: beer-stein
  system:
    description: Anything that is not nailed down, and then the nails.
    elements:
      - { name: Swing the bench, fits: [sweep, knockback] }
      - { name: Boot from below, fits: [prone, trip] }
      - { name: Out of the window, fits: [grabAndThrow] }

- key: falling-leaf
  name: Falling leaf
  icon: falling-leaf
  system:
    description: Give way, and let the floor do the hitting.
    elements:
      - { name: Borrow their weight, fits: [grabAndThrow, trip] }
      - { name: Lock the wrist, fits: [pinning, disarm] }
      - { name: Sleeping touch, fits: [subdual] }

- key: sideshow-shooting
  name: Sideshow shooting
  icon: target-arrows
  system:
    description: Two shows a day, and never the same volunteer twice.
    elements:
      - { name: Off the weathervane, fits: [trickShot, farRange] }
      - { name: Nail the sleeve, fits: [pinning] }
      - { name: Out of their hand, fits: [disarm, calledShot] }

- key: close-quarters
  name: Close quarters
  icon: crossed-pistols
  system:
    description: Corners, doorways and no wasted motion.
    elements:
      - { name: Clear the room, fits: [sweep] }
      - { name: Shoot from the floor, fits: [prone] }
      - { name: Take them alive, fits: [subdual, disabling] }

- key: zero-g-boarding
  name: Zero-g boarding
  icon: astronaut-helmet
  system:
    description: Down is wherever the enemy is.
    elements:
      - { name: Kick off the bulkhead, fits: [knockback] }
      - { name: Any way up, fits: [prone, trickShot] }
      - { name: Go for the seals, fits: [disabling, calledShot] }
