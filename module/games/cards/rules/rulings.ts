export const ORDERS = ["informal", "count", "pull"] as const;
export type Order = (typeof ORDERS)[number];

/** The Action Cards rulings that a world can change. */
export interface CardRulings {
  namedDrama: number;
  order: Order;
  /** Heavy armor and a heavy weapon cost a point of initiative each, not one between them. */
  heavyCountsTwice: boolean;
  highlyCinematic: boolean;
  harmLimit: number;
  wideMargin: number;
  styles: boolean;
}

export const CARD_RULINGS: Readonly<CardRulings> = {
  namedDrama: 3,
  order: "count",
  heavyCountsTwice: false,
  highlyCinematic: false,
  harmLimit: 6,
  wideMargin: 2,
  styles: true,
};
