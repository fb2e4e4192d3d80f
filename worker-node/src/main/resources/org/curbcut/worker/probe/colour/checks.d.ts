// The checks that each probe's `inspect` gathers from the files joined to it.

declare function fieldItems(): Promise<Reported[]>;
declare function toggleItems(): Promise<Reported[]>;
declare function sliderItems(): Promise<Reported[]>;
declare function iconItems(): Promise<Reported[]>;
declare function graphicItems(): Promise<Reported[]>;
/** Bears on both criteria. */
declare function selectionItems(): Reported[];
declare function linkItems(): Reported[];
declare function fieldStateItems(): Reported[];
declare function codeItems(): Reported[];
declare function wordingItems(): Reported[];
/** The hues in which codes.js and field-states.js found things with no other cue. */
declare const bareHues: Set<string>;
