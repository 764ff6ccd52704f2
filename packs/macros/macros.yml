- all: { folder: At the Table }
- key: end-scene
  name: End the scene
  icon: theater-curtains
  command: "await game.system.api.endScene({ prompt: true });"
- { key: refill-drama, name: Refill Drama, icon: drama-masks, command: await game.system.api.refillDrama(); }
- { key: ask-for-roll, name: Ask for a roll, icon: rolling-dices, command: await game.system.api.askForRoll(); }
- { key: party, name: The party, icon: campfire, command: await game.system.api.openParty(); }
- key: group-check
  name: Call a group check
  icon: three-friends
  command: "await game.system.api.groupCheck(null, { prompt: true });"

- all: { folder: Sample Fights }
- key: pool-sample
  name: Set up the dice-pool sample
  icon: tavern-sign
  command: await game.system.api.setUpSample("pool");
- key: cards-sample
  name: Set up the Action Cards sample
  icon: carnival-mask
  command: await game.system.api.setUpSample("cards");
