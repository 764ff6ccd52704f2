// The form that both makes characters from text and edits one as text.
import { Refusal } from "../../engine";
import type { ReadCharacter } from "../../games/character-text";
import type { FormValues } from "../base/controls";
import { type FormSpec, promptForm } from "../base/form";
import { markedText, textView } from "./view";

interface TextForm<T> extends Pick<FormSpec<T>, "title" | "submitLabel" | "initial"> {
  /** It is kept up to date with what is typed, so that closing the form need lose nothing. */
  draft: { text: string };
  read: (source: string, values: FormValues) => ReadCharacter[];
  /** Refuses characters who cannot be submitted as they are. */
  check: (characters: ReadCharacter[], values: FormValues) => void;
  /** What else the partial sees. */
  context: (values: FormValues, characters: ReadCharacter[]) => object;
  submit: (characters: ReadCharacter[], source: string, values: FormValues) => Promise<T>;
}

export function promptText<T>({ draft, read, check, context, submit, ...spec }: TextForm<T>): Promise<T | undefined> {
  let refusal: Refusal | undefined;
  return promptForm({
    ...spec,
    partial: "pnp-character-text-form",
    width: 820,
    key: draft,
    context(values) {
      const source = values.text("text");
      draft.text = source;
      let characters: ReadCharacter[] = [];
      try {
        refusal = undefined;
        characters = read(source, values);
        if (source.trim()) check(characters, values);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        // The box must show what was typed even so, and the preview gives the refusal.
        refusal = error;
      }
      return {
        source,
        runs: markedText(source, characters),
        ...textView(source, characters),
        ...context(values, characters),
      };
    },
    preview() {
      if (refusal) throw refusal;
      return {};
    },
    async submit(values) {
      const source = values.text("text");
      const characters = read(source, values);
      check(characters, values);
      return submit(characters, source, values);
    },
  });
}
