/** Runs something that only shows on the canvas. If it fails, that is logged, and play goes on. */
export function onCanvas(draw: () => unknown): void {
  try {
    if (canvas?.ready) void Promise.resolve(draw()).catch(console.warn);
  } catch (error) {
    console.warn(error);
  }
}
