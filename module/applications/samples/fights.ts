import type { Game } from "../../engine";

/** A compendium actor's part in a sample fight. */
export interface Role {
  /** Stored in the flags of its actors and tokens, so that they are created only once. */
  key: string;
  side: "heroes" | "foes";
  /** Its id in that side's compendium. */
  id: string;
  copies?: number;
  area?: string;
}

interface Sample {
  name: string;
  /** The players get the first heroes. */
  cast: Role[];
  /** The id of an entry in the maps compendium. */
  map?: string;
}

export const SAMPLES: Record<Game, Sample> = {
  pool: {
    name: "PNP.Sample.Pool",
    cast: [
      { key: "isaude", side: "heroes", id: "y99edhtwRmHuloJ0", area: "room" },
      { key: "bram", side: "heroes", id: "jY4bZaADFgT7hi4o", area: "room" },
      { key: "pip", side: "heroes", id: "AmJml5rVc0xuc3c7", area: "room" },
      { key: "captain", side: "foes", id: "yKmycvISF5y5mX01", area: "hallway" },
      { key: "goon", side: "foes", id: "5H8qvqSSO8H5u2xB", area: "hallway", copies: 3 },
    ],
    map: "iUNE3BacV8m4pYAo",
  },
  cards: {
    name: "PNP.Sample.Cards",
    cast: [
      { key: "marisol", side: "heroes", id: "CUfB5qgmAAiID1Vn" },
      { key: "tam", side: "heroes", id: "1AQZDYdIFFJt8Yrk" },
      { key: "count", side: "foes", id: "j2RRnOXuO6dlItV1" },
      { key: "bravo", side: "foes", id: "ssOEfdCXk6W0Wi6N", copies: 5 },
    ],
  },
};
