// Times a forecast of one encounter, which is given as JSON, each time that its parent process asks. Each encounter gets
// a process of its own, as the forecast command does, so that the compiler has seen no other.
const { forecast } = await import(new URL("../../lib/sim/index.js", import.meta.url).href);

const { encounter, fights } = JSON.parse(process.argv[2] ?? "");
process.on("message", async () => {
  const start = process.cpuUsage();
  const { rounds } = await forecast(encounter, { fights, workers: 0 });
  const { user, system } = process.cpuUsage(start);
  process.send?.({ speed: (fights / (user + system)) * 1e6, rounds: rounds.mean });
});
