// Where new tokens go: rows of foes that face rows of heroes, near the middle of the scene.
import { range } from "es-toolkit";

const ROW_LENGTH = 10;

interface Size {
  width: number;
  height: number;
}

interface Board {
  width?: number | null;
  height?: number | null;
  grid: { size: number };
}

/** Gives a function that hands out the top left corner of a free place. A token's size is in squares. */
export function freePlaces({ width, height, grid: { size } }: Board, tokens: (Size & { x: number; y: number })[]) {
  const covered = (column: number, row: number, token: Size) =>
    range(Math.ceil(token.width)).flatMap((x) => range(Math.ceil(token.height)).map((y) => `${column + x} ${row + y}`));
  const taken = new Set(tokens.flatMap((each) => covered(Math.round(each.x / size), Math.round(each.y / size), each)));
  const middle = (length: number | null | undefined) => Math.round((length ?? 0) / 2 / size);
  const [left, top] = [middle(width), middle(height)];

  return (token: Size, isHero: boolean): { x: number; y: number } => {
    for (let index = 0; ; index += 1) {
      const [column, rank] = [left + (index % ROW_LENGTH), Math.floor(index / ROW_LENGTH)];
      // Foes who would be off the top of the scene go on below.
      const row = isHero ? top + 2 + rank : rank > top ? rank : top - rank;
      const squares = covered(column, row, token);
      if (squares.some((square) => taken.has(square))) continue;
      for (const square of squares) taken.add(square);
      return { x: column * size, y: row * size };
    }
  };
}
