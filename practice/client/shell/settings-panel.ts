import { messageOf, text } from "../../shared/objects";
import { addressWith, askedLanguage } from "../address";
import { FormDataExtended } from "../apps/forms";
import { ask } from "../connection";
import { localize } from "../i18n";
import { bindingsOf, keybindings } from "../keybindings";
import { settings, type SettingConfig } from "../settings";
import { game } from "../state";
import { tours } from "../tours";
import { confirmed } from "./create";
import { h, live, type Child } from "./dom";
import { tell } from "./notifications";

function control({ type, choices, range }: SettingConfig, name: string, value: unknown): HTMLElement {
  const shared = { name, "data-dtype": type === Number && "Number" };
  if (type === Boolean) return h("input", { name, type: "checkbox", checked: value });
  if (!choices)
    return h("input", { ...shared, type: type === Number ? "number" : "text", ...range, value: text(value) });
  const option = ([key, label]: [string, string]) =>
    h("option", { value: key, selected: key === text(value) }, localize(label));
  return h("select", shared, Object.entries(choices).map(option));
}

function setting(id: string, config: SettingConfig & { namespace: string; key: string }): HTMLElement {
  const { namespace, key, name = key, hint } = config;
  const input = control(config, id, settings.get(namespace, key));
  input.dataset.key = id;
  async function save(event: Event): Promise<void> {
    event.preventDefault();
    if (!form.reportValidity()) return;
    await settings.set(namespace, key, new FormDataExtended(form).object[id]).catch((e: unknown) => tell(messageOf(e)));
    if (config.requiresReload) tell("Reload the page for that to take effect.", "info");
  }
  const label = h("label", {}, h("span", {}, localize(name)), input);
  const form = h("form.setting", { onchange: save, onsubmit: save }, label, note(hint)) as HTMLFormElement;
  return form;
}

const note = (hint: string | undefined) => hint && h("p.hint", {}, localize(hint));
const section = (title: string, rows: Child[]): Child => rows.length > 0 && [h("h3", {}, title), rows];
const allowed = ({ restricted }: { restricted?: boolean }) => game.user.isGM || !restricted;

async function reset(): Promise<void> {
  if (await confirmed("Reset the world", "Throw this world away, for every seat, and start again?")) await ask("reset");
}

function characterPicker(): HTMLElement {
  const onchange = ({ target }: Event) => game.user.update({ character: (target as HTMLSelectElement).value || null });
  const choices = game.actors
    .filter((actor) => actor.isOwner)
    .map((actor) => h("option", { value: actor.id, selected: actor === game.user.character }, actor.name));
  const picker = h("select", { onchange, "data-key": "character" }, h("option", { value: "" }, "None"), choices);
  return h("div.setting", {}, h("label", {}, "Your character", picker), note("Who acts when no token is selected."));
}

function languagePicker(): Child {
  const { languages = [] } = game.system;
  const onchange = ({ target }: Event) => location.assign(addressWith({ lang: (target as HTMLSelectElement).value }));
  const choices = languages.map(({ lang, name = lang }) =>
    h("option", { value: lang, selected: lang === askedLanguage }, name),
  );
  const picker = h("select", { onchange, "data-key": "language" }, choices);
  return languages.length > 1 && h("div.setting", {}, h("label", {}, "Language", picker));
}

export function settingsPanel(): HTMLElement {
  return live(h("div.directory"), ["Setting", "User", "Actor", "ready"], () => {
    const shown = [...settings.settings].filter(
      ([, { config, scope }]) => config && allowed({ restricted: scope === "world" }),
    );
    const menus = [...settings.menus].filter(([, menu]) => allowed(menu));
    const menuRows = menus.map(([id, { label = id, hint, type: Menu }]) => {
      const button = h("button.wide", { "data-key": id, onclick: () => new Menu().render(true) }, localize(label));
      return h("div.setting", {}, button, note(hint));
    });
    const tourRows = tours
      .filter(({ config }) => config.display && allowed(config))
      .map((tour) =>
        h(
          "div.setting",
          {},
          h("button.wide", { onclick: () => tour.start() }, tour.title),
          note(tour.config.description),
        ),
      );
    const keyRows = [...keybindings.actions.values()].filter(allowed).map((action) => {
      const keys = bindingsOf(action).map(({ key, modifiers = [] }) =>
        [...modifiers, key.replace(/^(Key|Digit)/, "")].join("+"),
      );
      return h("p.row.keys", {}, localize(action.name), h("kbd", {}, keys.join(", ") || "none"));
    });
    return [
      section(game.system.title, [...shown.map(([id, config]) => setting(id, config)), ...menuRows]),
      section("Tours", tourRows),
      section("Keys", keyRows),
      section("Practice table", [
        characterPicker(),
        languagePicker(),
        h("button.wide", { "data-key": "reset", onclick: reset }, "Reset the world"),
      ]),
    ];
  });
}
