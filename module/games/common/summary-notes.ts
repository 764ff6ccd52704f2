// The notes in which a card stores how a fight stood. They are drawn as a summary, and not as lines of their own.
import type { Line } from "../../engine";

export const SUMMARY_NOTES = {
  left: "PNP.Summary.Note.Left",
  rounds: "PNP.Summary.Note.Rounds",
  ended: "PNP.Summary.Note.Ended",
  track: "PNP.Summary.Note.Track",
} as const;

export const isSummaryNote = (line: Line): boolean =>
  line.type === "note" && line.text.key.startsWith("PNP.Summary.Note.");
