// The API's calls for the party. They load on demand.
import * as v from "valibot";
import { owned } from "../applications/games";
import { requireKnownSkill, usualAttribute } from "../applications/known-skills";
import { loadParty } from "../applications/party";
import { rollFor } from "../applications/party/check-buttons";
import { tallyOf } from "../applications/party/check-tally";
import * as commands from "../applications/party/commands";
import { todaysParty } from "../applications/party/heroes";
import { COLUMNS, Refusal } from "../engine";
import { messageIndex } from "../foundry/live/chat";
import { viewerOf } from "../foundry/live/viewer";
import { liveWorld } from "../foundry/live/world";
import { exchangesIn } from "../referee/exchange";
import { checkParts } from "../referee/group-check";
import { actorOf, lowerCase, numeric, parseOptions, ROLL_OPTIONS } from "./arguments";
import { targetsIn } from "./targets";

export const openParty = async () => (await loadParty()).openParty();

/** It is undefined if the call names nobody. */
const heroesIn = (who: unknown): string[] | undefined =>
  who === undefined || who === null ? undefined : targetsIn(who);

const flag = v.optional(v.boolean());

export function rest(who?: unknown, given?: unknown) {
  const { days, care, refill, ...options } = parseOptions({ days: numeric, care: flag, refill: flag }, given);
  return commands.restParty(heroesIn(who) ?? todaysParty(), { days, care, refill }, options);
}

export const awardDrama = (who?: unknown, amount?: unknown) =>
  commands.awardDrama(heroesIn(who) ?? todaysParty(), amount);

/** Unlike the others, it is for every character in the world if nobody is named. */
export const refillDrama = (who?: unknown) => commands.refillDrama(heroesIn(who));

const CHECK_OPTIONS = {
  name: v.optional(v.string()),
  skill: ROLL_OPTIONS.skill,
  attribute: ROLL_OPTIONS.attribute,
  difficulty: numeric,
  column: v.optional(lowerCase(COLUMNS)),
  bumps: numeric,
};

export async function groupCheck(who?: unknown, given?: unknown) {
  const { prompt, mode, force, ...check } = parseOptions(CHECK_OPTIONS, given);
  requireKnownSkill(check.skill);
  const usual = check.skill ? await usualAttribute(check.skill) : undefined;
  return commands.callCheck(heroesIn(who), { ...check, usual }, { prompt, mode, force });
}

function checkOn(message: unknown) {
  const id = message instanceof foundry.documents.ChatMessage ? message.id : String(message);
  const record = messageIndex().byMessage(id ?? "")?.exchange;
  const parts = checkParts(record);
  const [call] = record && parts.length ? exchangesIn(record) : [];
  if (!record || !call) throw new Refusal("PNP.Check.Refused.NoCheck");
  if (call.state === "undone") throw new Refusal("PNP.Refused.Undone");
  return { record, call, parts };
}

export function rollForCheck(message?: unknown, who?: unknown, given?: unknown) {
  const { prompt, force } = parseOptions({}, given);
  const { call, parts } = checkOn(message);
  const { uuid } = owned(actorOf(who));
  const part = parts.find(({ hero }) => hero === uuid);
  if (!part) throw new Refusal("PNP.Check.Refused.NotAsked", { who: { who: uuid ?? "" } });
  return rollFor(call.intent.id, part.offer, { prompt, force });
}

export function checkResult(message?: unknown) {
  const { record, parts } = checkOn(message);
  if (!viewerOf().mayRead(record)) throw new Refusal("PNP.Check.Secret");
  return tallyOf(parts, liveWorld());
}
