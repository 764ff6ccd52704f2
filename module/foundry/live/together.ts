/** Waits for every write, so that none is still on its way when the first failure is thrown. */
export async function together(writes: Promise<unknown>[]): Promise<void> {
  await Promise.allSettled(writes);
  await Promise.all(writes);
}
