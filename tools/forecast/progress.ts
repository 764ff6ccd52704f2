import type { WriteStream } from "node:tty";
import type { Forecast } from "pool-and-pull/sim";
import { bar, chanceOf, count } from "./report";

const TO_START = "\r";
const ERASE_REST = "\x1b[K";

/** One line that is drawn again and again. Anywhere but on a terminal, it draws nothing. */
export function progressBar(stream: WriteStream, total: number) {
  const draw = (line: string) => {
    // A line that wrapped could not be drawn over. A terminal that does not know its width gives 0.
    if (stream.isTTY && process.env.TERM !== "dumb")
      stream.write(TO_START + line.slice(0, (stream.columns || 80) - 1) + ERASE_REST);
  };
  return {
    show: (soFar: Forecast) =>
      draw(`${bar(soFar.fights / total)} ${count(soFar.fights)} of ${count(total)}. Heroes win ${chanceOf(soFar)}`),
    erase: () => draw(""),
  };
}
