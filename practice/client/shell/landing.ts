import { SEATS, type Seat } from "../../shared/protocol";
import { addressWith, generation } from "../address";
import { h } from "./dom";

const ABOUT: Record<Seat, string> = {
  gm: "Start here. This seat alone is enough to try everything.",
  player1: "Play a hero. Keep the Gamemaster's seat open in another tab, to referee attacks.",
  player2: "A second player, who sees only what that player may.",
  gm2: "Another Gamemaster at the same table.",
};

export function showLanding(problem?: string): void {
  const clean: Record<string, null> = problem ? { world: null, generation: null, lang: null } : {};
  const seats = (Object.keys(ABOUT) as Seat[]).map((seat) => {
    const link = { href: addressWith({ ...clean, seat }), style: `--user: ${SEATS[seat].color}` };
    return h("li", {}, h("a", link, h("strong", {}, SEATS[seat].name), h("span", {}, ABOUT[seat])));
  });
  const other = generation === 14 ? "13" : "14";
  document.body.replaceChildren(
    h(
      "main.landing",
      {},
      h("p.eyebrow", {}, "Practice table"),
      h("h1", {}, "Pool & Pull"),
      h("p.lead", {}, "Two combat games, each with a sample fight ready to play. Take a seat."),
      problem && h("p.notification.error", { role: "alert" }, problem),
      h("ul.plain", {}, seats),
      h(
        "p.hint",
        {},
        `This is not Foundry VTT, but a small stand-in that follows what we know of version ${generation}. `,
        h("a", { href: addressWith({ ...clean, seat: null, generation: other }) }, `Use version ${other}`),
      ),
    ),
  );
}
