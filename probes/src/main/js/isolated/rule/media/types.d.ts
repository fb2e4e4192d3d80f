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

/** Reads what players hold, and leaves them as they are; decoder.js defines it. */
interface MediaDecoder {
  /** The address of what a player plays or will play; empty if it has none. */
  address(player: HTMLMediaElement): string;
  /** Null if the file did not load or cannot be decoded. */
  open(player: HTMLMediaElement): Promise<MediaCopy | null>;
  /** Null if the recording has a sound track that is too long to decode. */
  sound(copy: MediaCopy): Promise<Soundtrack | null>;
  tracks(player: HTMLMediaElement): Promise<CueTrack[]>;
  /** Waits for the first of some events, and says whether it was the first named. */
  event(target: EventTarget, ...types: string[]): Promise<boolean>;
}

/** What the page says around a player. */
interface MediaSetting {
  english: boolean;
  /** The start of the text beside the player, and how many words of prose that has. */
  text: string;
  words: number;
  /** Addresses of links that may lead to a transcript. */
  transcriptLinks: string[];
  /** Each of these is the page's wording, or empty. */
  transcript: string;
  repeatsText: string;
  described: string;
  captions: string;
  live: string;
  liveHint: string;
  music: string;
  /** Whether a quotation or lines with speakers' names stand beside it. */
  quotes: boolean;
}

/** setting.js defines it. */
interface MediaSettings { of(player: Element): MediaSetting }

/** What is known of one player. Sound and picture are null where they could not be decoded. */
interface Recording {
  element: HTMLMediaElement;
  seconds: number | null;
  sound: boolean | null;
  picture: boolean | null;
  /** A stream, or a file without an end. */
  endless: boolean;
  moves: boolean;
  /** Whether frames show what may be burnt-in captions. */
  lettered: boolean;
  tracks: CueTrack[];
  /** The share of the audible time that caption cues cover. */
  covered: number | null;
  setting: MediaSetting;
  /** Frames side by side, as a PNG in base 64. */
  sheet: string | null;
}

/** alternatives.js defines it. */
interface MediaAlternatives { judge(recording: Recording): Reported[] }
