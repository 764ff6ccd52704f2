import { main } from "./command.mjs";
import { PICTURES } from "./pictures/scenes.mjs";
import { openStudio } from "./pictures/studio.mjs";

await main(async () => {
  const asked = process.argv.slice(2);
  const unknown = asked.find((name) => !Object.hasOwn(PICTURES, name));
  if (unknown) throw new Error(`No picture is called “${unknown}”. Try: ${Object.keys(PICTURES).join(", ")}.`);
  const studio = await openStudio();
  try {
    for (const [name, scene] of Object.entries(PICTURES)) {
      if (!asked.length || asked.includes(name)) console.log(await studio.take(name, scene));
    }
  } finally {
    await studio.close();
  }
});
