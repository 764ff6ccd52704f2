- all: { type: gear, folder: Gear }

- key: grappling-hook
  name: Grappling hook
  icon: grapple
  system:
    description: Tick it to climb or swing.
    modifiers:
      - { target: skill, skill: Athletics, value: 1, always: false }
      - { target: physical, value: 1, always: false }

- key: surgeons-roll
  name: Surgeon’s roll
  icon: scalpel
  system:
    description: Needles, thread, and something to bite on. In Action Cards, tick it to treat someone.
    modifiers:
      - { target: skill, skill: Healing, value: 1 }
      - { target: mental, value: 1, always: false }

- key: trauma-kit
  name: Trauma kit
  icon: first-aid-kit
  system:
    description: Keeps the inside in. Tick it to treat someone.
    modifiers:
      - { target: skill, skill: Healing, value: 2 }
      - { target: mental, value: 1, always: false }

- key: lockpicks
  name: Lockpicks
  icon: lockpicks
  system:
    description: Tick them at any door that disagrees with you.
    modifiers:
      - { target: skill, skill: Tinkering, value: 1, always: false }
      - { target: physical, value: 1, always: false }

- key: targeting-visor
  name: Targeting visor
  icon: vr-headset
  system:
    description: Tick it to shoot through smoke or darkness.
    modifiers:
      - { target: skill, skill: Shooting, value: 1, always: false }
      - { target: attack, value: 1, always: false }
