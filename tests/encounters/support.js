import { button, popout } from "../support/page.js";

export const GOON = "Compendium.pool-and-pull.pool-foes.Actor.5H8qvqSSO8H5u2xB";

/** Each combatant of the encounter in view, as one line: name, Area, tactic and whatever else is unusual. */
export const castOf = (page) =>
  page.evaluate(() =>
    globalThis.game.combat.combatants
      .map(({ name, token, hidden, actor, system }) => {
        const hurt = actor.system.wounds?.value || actor.system.harm?.physical.value;
        const facts = [system.place.area, system.tactic, hidden && "hidden", hurt && "hurt", !token && "no token"];
        return [token?.name ?? name, ...facts.filter(Boolean)].join(", ");
      })
      .sort(),
  );

export const census = (page) =>
  page.evaluate(() => {
    const { actors, combats, scenes } = globalThis.game;
    return { actors: actors.size, combats: combats.size, tokens: scenes.active.tokens.size };
  });

export const lastNotice = (page) => page.evaluate(() => globalThis.practice.notices.at(-1).text);

/** Ways to use the tracker and a saved encounter's page as the GM would. */
export function controls(table, gm) {
  const form = gm.locator(".pnp-form");
  const page = gm.locator(".pnp-encounter");
  /** Windows overlap here, so this sends the click without the pointer. A button pauses for a moment after each. */
  const press = async (within, name) => {
    await button(within, name).and(gm.locator(":not([aria-disabled])")).dispatchEvent("click");
    await table.settle();
  };
  return {
    form,
    page,
    press,
    async open(uuid, viewer = gm) {
      await viewer.evaluate(async (uuid) => void (await (await globalThis.fromUuid(uuid)).sheet.render(true)), uuid);
      await table.settle();
    },
    async save(name, as) {
      await press(popout(gm), "Save…");
      if (name) await form.getByLabel("Name").fill(name);
      if (as) await form.getByLabel("Save as").selectOption({ label: as });
      await table.settle();
      const shown = await form.innerText();
      await press(form, "Save");
      return shown;
    },
    async endFights() {
      await gm.evaluate(async () => void (await Promise.all(globalThis.game.combats.map((each) => each.delete()))));
      await table.settle();
    },
    async writesOf(work) {
      const count = () => gm.evaluate(() => globalThis.practice.counters.writes);
      const before = await count();
      await work();
      await table.settle();
      return (await count()) - before;
    },
  };
}
