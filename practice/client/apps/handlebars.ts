import Library from "handlebars";
import { fault } from "../faults";
import { fetchText } from "../files";
import { CORE_TEMPLATES } from "./core-templates";
import { helpers } from "./helpers";

export const Handlebars = Library;
Handlebars.registerHelper(helpers);

const templates = new Map<string, Promise<Library.TemplateDelegate>>();

/** A template that has been loaded is also a partial, under its path or the id given. */
export async function getTemplate(path: string, id = path): Promise<Library.TemplateDelegate> {
  const load = async () => Handlebars.compile(CORE_TEMPLATES[path] ?? (await fetchText(path)));
  const loading = templates.get(path) ?? load();
  templates.set(path, loading);
  const template = await loading;
  Handlebars.registerPartial(id, template);
  return template;
}

export function loadTemplates(paths: string[] | Record<string, string>): Promise<unknown[]> {
  if (Array.isArray(paths)) return Promise.all(paths.map((path) => getTemplate(path)));
  return Promise.all(Object.entries(paths).map(([id, path]) => getTemplate(path, id)));
}

export async function renderTemplate(path: string, context: object = {}): Promise<string> {
  try {
    const template = await getTemplate(path);
    return template(context, { allowProtoMethodsByDefault: true, allowProtoPropertiesByDefault: true });
  } catch (error) {
    throw fault(new Error(`${path}: ${String(error)}`, { cause: error }));
  }
}
