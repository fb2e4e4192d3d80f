/** A silent copy of a player, which can be sought without the page seeing it. */
interface MediaCopy {
  video: HTMLVideoElement;
  /** The frame at a second, no wider than given; null if it cannot be decoded. */
  frame(second: number, width: number): Promise<HTMLCanvasElement | null>;
  close(): void;
}

/** When a recording can be heard. */
interface Soundtrack {
  /** The start of each quarter second that is not silence. */
  audible: number[];
  seconds: number;
}

interface CueTrack {
  kind: string;
  language: string;
  label: string;
  loaded: boolean;
  cues: { start: number; end: number; text: string }[];
}
