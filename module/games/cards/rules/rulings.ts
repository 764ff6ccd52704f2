export const ORDERS = ["informal", "count", "pull"] as const;

/** The Action Cards rulings that a world can change. */
export interface CardRulings {
  namedDrama: number;
  order: (typeof ORDERS)[number];
  /** Heavy armor and a heavy weapon cost a point of initiative each, not one between them. */
  heavyCountsTwice: boolean;
  highlyCinematic: boolean;
  harmLimit: number;
  wideMargin: number;
  styles: boolean;
  /** A sweep goes no further than the first defender that it fails to hit. */
  sweepStops: boolean;
}
