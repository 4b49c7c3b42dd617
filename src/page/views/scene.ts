import type { Span } from "../model/book.js";
import type { Focus, Trail } from "../model/focus.js";
import type { Palette } from "../model/palette.js";
import type { Story } from "../model/story.js";
import type { Tie } from "../model/ties.js";

/** What every view draws from. */
export interface Scene {
  readonly story: Story;
  readonly palette: Palette;
  /** Worked out when first needed. */
  readonly ties: () => readonly Tie[];
  readonly focus: Focus;
  readonly trail: Trail | undefined;
  /** The chosen mention or quote. */
  readonly mark: Span | undefined;
}

/** Chooses something, and goes to its first span from an offset on, or from where the reader is. */
export type Choose = (focus: Focus, from?: number) => void;
