/** Opens the Area map's window, and gives helpers that use it as a user would. */
export async function openMap(table, page) {
  await page.bringToFront();
  await page.locator("#combat-popout").getByRole("button", { name: "Areas" }).click();
  const window = page.locator(".pnp-map");
  await window.waitFor();
  await table.settle();
  const panel = window.locator(".pnp-map-panel");
  const form = page.locator(".pnp-form");
  const exactly = (name) => page.getByText(name, { exact: true });
  const area = (name) => window.locator(".pnp-area", { has: page.locator(".pnp-area-name", { has: exactly(name) }) });
  const piece = (name) => window.locator(":is(.pnp-map-view, .pnp-map-tray) .pnp-piece", { has: exactly(name) });
  // A page that is behind another draws only once a second, which slows every pointer action.
  const doAndWait = async (work) => {
    await page.bringToFront();
    await work();
    await table.settle();
  };

  async function drag(from, to) {
    await page.bringToFront();
    await from.hover();
    await page.mouse.down();
    const { x, y, width = 0, height = 0 } = to.boundingBox ? await to.boundingBox() : to;
    await page.mouse.move(x + width / 2, y + height / 2, { steps: 2 });
    await doAndWait(() => page.mouse.up());
  }

  return {
    window,
    panel,
    form,
    area,
    piece,
    drag,
    names: () => window.locator(".pnp-area-name").allInnerTexts(),
    occupants: (name) => area(name).locator(".pnp-piece-name").allTextContents(),
    pick: (list, label) =>
      doAndWait(() => panel.getByRole("combobox", { name: list, exact: true }).selectOption({ label })),
    press: (name) => doAndWait(() => window.getByRole("button", { name }).first().click()),
    async type(lines) {
      await window.getByRole("textbox", { name: "Type Areas and links" }).fill(lines);
      await doAndWait(() => page.keyboard.press("Enter"));
    },
    async fill(label, value) {
      await panel.getByLabel(label).and(page.locator("input")).fill(value);
      await doAndWait(() => page.keyboard.press("Tab"));
    },
    async submit() {
      await doAndWait(() => form.locator("[type=submit]").click());
      await form.waitFor({ state: "detached" });
      await table.settle();
    },
  };
}

/** Runs in the GM's window: a Room and a Hall, each tied to a Region. Every token stands in the Room. */
export async function tieRegions() {
  const { game } = globalThis;
  const rectangle = (x) => [{ type: "rectangle", x, y: 0, width: 500, height: 500 }];
  const shapes = [
    { name: "West", shapes: rectangle(0) },
    { name: "East", shapes: rectangle(1000) },
  ];
  const [west, east] = await game.scenes.active.createEmbeddedDocuments("Region", shapes);
  const areas = [
    { id: "room", name: "Room", region: west.uuid },
    { id: "hall", name: "Hall", region: east.uuid },
  ];
  await game.combat.update({ "system.map": { areas, links: [{ id: "door", from: "room", to: "hall" }] } });
}
