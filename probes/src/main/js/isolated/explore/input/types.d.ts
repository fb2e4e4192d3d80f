/** One thing that input changed. Java: `InputChange`. */
interface InputChange {
  name: string;
  aspect: string;
}

/** A recording of what input changes. */
interface ChangeWatch {
  /** How things differ from the start. The recording goes on. */
  read(): InputChange[];
  /** Whether the page has begun to listen for pointer movement. */
  isTracking(): boolean;
  stop(): void;
}

/** An effect that a click may have too. Java: `ClickSearch.Sought`. */
interface SoughtEffect {
  id: string;
  /** The selector of the element that holds its frame; empty for the top document. */
  frame: string;
  /** The name of the element from which the search spreads. */
  near: string;
  changes: InputChange[];
}

/** What a search has found for one effect. Java: `ClickSearch.Found`. */
interface FoundClick {
  id: string;
  click: { how: string; certain: boolean; outcomes: InputChange[] } | null;
  undone: boolean;
}

/** Java: `Gestures.Stroke`. */
interface PlannedStroke {
  input: "mouse" | "touch" | "pinch";
  way: string;
  across: number;
  down: number;
  onto?: string | null;
}
