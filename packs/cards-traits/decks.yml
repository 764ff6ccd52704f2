# A card is [Combat, Physical, Social, Mental, name, text]. Add new cards at the end: a card’s id is its place.
- all: { type: deck, folder: Decks }

- key: standard-deck
  name: Standard deck
  icon: card-random
  system:
    description: The 24 cards that everyone starts with, even in all four columns.

- key: duelists-deck
  name: Duelist’s deck
  icon: card-ace-spades
  system:
    description: Strong in Combat and weak in Mental. Thinking is for afterwards.
    cards:
      - [4, 4, 4, 4, Touché, "They will be describing that for years."]
      - [4, 4, 4, 4, Chandelier, "There is always one when you need it."]
      - [3, 2, 2, 2]
      - [3, 2, -1, -3]
      - [3, -1, 3, 2]
      - [3, -1, 1, 1]
      - [2, 3, 2, 2]
      - [2, 1, 3, -1]
      - [2, 1, 2, 1]
      - [2, 1, 1, 3]
      - [2, -2, 3, -2]
      - [2, -2, -1, -3]
      - [1, 3, 1, -2]
      - [1, 2, -1, -1]
      - [1, 1, 1, -1]
      - [1, -1, 1, 1]
      - [1, -3, 2, -1]
      - [-1, 3, -1, 1]
      - [-1, 1, -3, 2]
      - [-1, -1, 2, 3]
      - [-2, 2, -2, 1]
      - [-2, 2, -2, -1]
      - [-4, -4, -4, -4, Loose flagstone, "It has waited a century for you."]
      - [-4, -4, -4, -4, One flourish too many, "It did look wonderful."]

- key: bruisers-deck
  name: Bruiser’s deck
  icon: card-king-clubs
  system:
    description: Strong in Physical and weak in Social. Doors are a suggestion.
    cards:
      - [4, 4, 4, 4, Timber, "Something large falls over, and it is not you."]
      - [4, 4, 4, 4, Second wind, "Now you are annoyed."]
      - [3, 2, 1, 2]
      - [3, 2, -1, 3]
      - [3, 1, -3, -3]
      - [2, 3, -2, 1]
      - [2, 2, 2, -1]
      - [2, 1, -1, -1]
      - [2, -1, -1, 2]
      - [2, -2, -2, 1]
      - [1, 3, 3, 1]
      - [1, 3, 1, 2]
      - [1, 2, 3, 1]
      - [1, 1, 1, 2]
      - [1, 1, -1, 3]
      - [-1, 3, -3, -2]
      - [-1, 2, 2, 2]
      - [-1, -1, -1, -1]
      - [-1, -2, 2, -2]
      - [-2, 2, 1, -1]
      - [-2, -1, 1, 3]
      - [-3, 1, 2, 1]
      - [-4, -4, -4, -4, Load-bearing, "You should not have hit that."]
      - [-4, -4, -4, -4, Stuck fast, "It went in easily enough."]

- key: schemers-deck
  name: Schemer’s deck
  icon: card-queen-diamonds
  system:
    description: Strong in Social and Mental, and weak in Physical. Other people do the running.
    cards:
      - [4, 4, 4, 4, Just as planned, "Or so you will tell it."]
      - [4, 4, 4, 4, Up the sleeve, "You brought a spare."]
      - [3, 1, 2, 2]
      - [3, -1, 2, 2]
      - [3, -2, 1, 1]
      - [2, 2, -1, -1]
      - [2, -1, 3, 3]
      - [2, -1, 3, -2]
      - [2, -1, 1, 2]
      - [2, -2, 2, 2]
      - [1, 2, -1, -2]
      - [1, 2, -2, 3]
      - [1, 1, 1, -1]
      - [1, -1, 1, 1]
      - [1, -3, -1, 3]
      - [-1, 1, 3, 1]
      - [-1, 1, -2, 2]
      - [-1, -2, 2, 2]
      - [-1, -3, 1, 3]
      - [-2, 3, 3, -1]
      - [-2, 1, 2, 1]
      - [-3, -1, 2, 1]
      - [-4, -4, -4, -4, Monologue, "You had not quite finished explaining."]
      - [-4, -4, -4, -4, Too clever by half, "Both halves go wrong."]

- key: rabble-deck
  name: Rabble deck
  icon: card-2-clubs
  system:
    description: For mooks. Weak everywhere, with one win card and three fails.
    cards:
      - [4, 4, 4, 4, Lucky swing, "Nobody is more surprised than they are."]
      - [3, 2, 1, 1]
      - [2, 2, -1, -1]
      - [2, -3, 1, -3]
      - [1, 1, -1, -3]
      - [1, -1, 1, 1]
      - [1, -1, -2, -2]
      - [1, -3, 3, -1]
      - [-1, 3, 1, 3]
      - [-1, 1, -2, 1]
      - [-1, -1, -1, -1]
      - [-1, -1, -2, -1]
      - [-1, -1, -3, -2]
      - [-1, -3, -1, 2]
      - [-2, -1, 2, 1]
      - [-2, -2, 1, -2]
      - [-2, -2, -1, 2]
      - [-2, -2, -1, -1]
      - [-3, 1, 2, 2]
      - [-3, 1, 2, 1]
      - [-3, -2, -3, -1]
      - [-4, -4, -4, -4, After you, "Each waits for another to go first."]
      - [-4, -4, -4, -4, Wrong end, "That is not how it is held."]
      - [-4, -4, -4, -4, Not paid enough, "The exit looks lovely."]
