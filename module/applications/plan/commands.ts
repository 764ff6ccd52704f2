// What the tracker's buttons for playing the foes do.

/** Shows the plan for everyone who is played by a tactic and may act now. */
export async function promptPlan(_combat: Combat): Promise<unknown> {
  return Promise.resolve();
}

/** G5: has some characters all attack, move or pass, on one card. With `prompt`, the GM is first shown the plan. */
export async function giveOrder(
  _combat: Combat,
  _actors: string[],
  _action: "attack" | "move" | "pass",
  _options: { prompt: boolean },
): Promise<unknown> {
  return Promise.resolve();
}
