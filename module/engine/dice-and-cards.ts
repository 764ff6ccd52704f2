// Both hosts roll dice and show pulled cards, so these two shapes belong to neither game.

export interface Die {
  sides: number;
  /** The lowest face that is a success. */
  target: number;
  topCountsTwice: boolean;
}

export const COLUMNS = ["combat", "physical", "social", "mental"] as const;

export type Column = (typeof COLUMNS)[number];

export type Results = Record<Column, number>;

/** One copy of a card. Its id is unique within its deck. */
export interface Card extends Results {
  id: string;
  name: string;
  text: string;
  image: string;
}

export interface PulledCard {
  card: Card;
  column: Column;
  bumps: number;
}
