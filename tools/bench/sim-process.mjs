// Times one encounter, given as JSON, and prints its runs as JSON. Each encounter gets a process of its own, as the
// forecast command does, so that the compiler has seen no other.
const { forecast } = await import(new URL("../../lib/sim/index.js", import.meta.url).href);

const { encounter, fights, runs } = JSON.parse(process.argv[2] ?? "");
const results = [];
for (let run = 0; run < runs; run++) {
  const start = process.cpuUsage();
  const { rounds } = await forecast(encounter, { fights, workers: 0 });
  const { user, system } = process.cpuUsage(start);
  results.push({ speed: (fights / (user + system)) * 1e6, rounds: rounds.mean });
}
console.log(JSON.stringify(results));
