// The package ships no types.
declare module "@foundryvtt/foundryvtt-cli" {
  export function compilePack(sources: string, database: string): Promise<void>;
  export function extractPack(database: string, folder: string): Promise<void>;
}
