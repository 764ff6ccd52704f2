import { isRecord } from "../../engine";
import { packRecord } from "../../referee/pack";
import type { Plain } from "./plain";
import { upgradedRecord } from "./records";
import type { Step } from "./steps";
import { stepsAfter } from "./upgrade";

/** JSON that cannot be read is kept as it is. No card was ever drawn from it. */
function rewritten(json: unknown, change: (value: Plain) => void): unknown {
  let value: unknown;
  try {
    value = JSON.parse(String(json));
  } catch {
    return json;
  }
  if (isRecord(value)) change(value);
  return JSON.stringify(value);
}

/** The `system` of one of our chat messages, up to date. `rolls` are the message's. */
export function upgradedMessage(system: Plain, steps: readonly Step[], rolls: readonly string[] = []): Plain {
  const next: Plain = { ...system, format: steps.length + 1 };
  const record = upgradedRecord(system, steps);
  if (record) next.record = packRecord(record, rolls);
  for (const step of stepsAfter(system.format, steps)) {
    if ("intent" in next) next.intent = rewritten(next.intent, (intent) => step.intent?.(intent));
  }
  return next;
}
