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
  music: string;
  /** Whether any word or address hints at a broadcast. */
  liveHint: boolean;
  /** Whether a link, control or frame in its section may lead to an alternative. */
  leadsOn: boolean;
  /** Whether a control stands right beside it. */
  controlled: boolean;
}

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
