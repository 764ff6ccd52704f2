key: rules
name: Pool & Pull Rules
# Each is a page of docs/, without its ".md".
manual:
  [
    playing,
    characters-from-text,
    party,
    foes,
    encounters,
    forecast,
    tactics,
    dice-pool,
    areas,
    action-cards,
    decks,
    effects,
    corrections,
    macros,
  ]
