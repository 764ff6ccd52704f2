import type { AreaChanges, LinkChanges } from "../../../games/pool/areas/rules/edit";
import type { Area, Link } from "../../../games/pool/areas/rules/map";
import type { ControlValue } from "../../base/controls";

/** One control of the panel, after the user has changed it. Its path is one such as `cost.foot`. */
export interface Control {
  path: string;
  value: ControlValue;
}

/** Only what the control stands for, so that quick edits to several fields never overwrite each other. */
export function areaChanges(area: Area, { path, value }: Control): AreaChanges {
  const [field = "", key = "", part = ""] = path.split(".");
  if (field === "cost") return { cost: { [key]: value } };
  if (field !== "complications") return { [field]: value };
  return { complications: area.complications.map((each, at) => (at === +key ? { ...each, [part]: value } : each)) };
}

export function linkChanges(link: Link, { path, value }: Control, usualTrait: string): LinkChanges {
  const [field = "", key = ""] = path.split(".");
  if (field === "obstacle") {
    return {
      extraCost: value === "cost" ? 1 : 0,
      test: value === "test" ? { trait: usualTrait, difficulty: 1 } : null,
    };
  }
  if (field !== "test" && field !== "opens") return { [field]: value };
  if (key === "trait" && !value) return { [field]: null };
  return { [field]: { trait: usualTrait, difficulty: 1, ...link[field], [key]: value } };
}
