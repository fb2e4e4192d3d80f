/** A field as it was when first seen, before any message or value of ours. */
interface FormField {
  /** Selects and text areas are read through the members that they share with inputs. */
  element: HTMLInputElement;
  /** Takes typed text, as opposed to a choice. */
  typed: boolean;
  /** The visible text that the markup ties to it. */
  label: string;
  /** Visible text that only stands where a label would. */
  beside: { element: Element; text: string } | null;
  /** The best words for it, visible or not. */
  name: string;
  /** The legend or heading that it comes under. */
  section: string;
  /** All that the page says at the field before input. */
  hint: string;
  /** What it asks for, such as `email` or `postcode`; empty if unknown. */
  purpose: string;
  required: boolean;
  wasRed: boolean;
}

/** Fields that are sent together: a form, one step of it, or loose fields with their button. */
interface FormStep {
  root: Element;
  fields: FormField[];
  /** The visible text in and just before it, when first seen. */
  text: string;
  search: boolean;
  signIn: boolean;
}

/** Text that an action brought up, as it was at that moment. */
interface FormMessage {
  element: Element;
  text: string;
  /** The whole line that it is part of. */
  line: string;
  visible: boolean;
  red: boolean;
  /** Written by script, not just uncovered. */
  written: boolean;
  /** The live region around it, and the state of that region before the action. */
  region: "none" | "ready" | "uncovered" | "inserted";
  inDialog: boolean;
  /** It came after a request, which no server answered. */
  late: boolean;
}

/** What followed an action. */
interface FormEffect {
  messages: FormMessage[];
  /** The texts of `alert`, and of `confirm` or `prompt`. */
  alerts: string[];
  questions: string[];
  /** How the page tried to leave, as words that follow "it"; empty if it stayed. */
  left: string;
  /** The methods of its requests. */
  requests: string[];
  /** How many of them the site's own server answered. */
  answered: number;
  /** Fields that the browser's own validation reported. */
  refused: Element[];
  /** Where focus went, if to another element. */
  focus: Element | null;
  dialog: Element | null;
  /** A spinner or progress bar that appeared or moved. */
  progress: Element | null;
  routed: boolean;
}

/** What came of the bad submissions of a step. */
interface FormChecks {
  refusedEmpty: boolean;
  refusedMalformed: boolean;
  tookMalformed: boolean;
}

type FormTexts = Map<Text, { data: string; visible: boolean }>;

type FormWords =
  | "ERROR" | "ERROR_CLASS" | "SUCCESS" | "FORMAT" | "MISSING" | "FORWARD" | "SEND" | "ASIDE"
  | "SEARCH" | "SIGN_IN" | "PAY" | "DELETE";

/** What the scripts of the form probe share, in the order of the files that define it. */
interface Forms {
  // words.js
  WORDS: Record<FormWords, RegExp>;
  isEnglish(): boolean;
  /** The words that say something particular, in lower case and without a plural ending. */
  terms(text: string): string[];
  quote(text: string): string;

  // findings.js
  findings: Reported[];
  /** Keeps the element's selector and markup, for a report after it has changed or gone. */
  remember(element: Element): void;
  report(
    kind: "violation" | "candidate" | "pass",
    element: Element,
    criteria: string | string[],
    check: string,
    message: string,
    facts?: Record<string, unknown>,
  ): void;
  /** A violation that rests on English words, and so a candidate in any other language. */
  worded(): "violation" | "candidate";

  // display.js
  DIALOGS: string;
  roots: Set<Document | ShadowRoot>;
  /** The changes to the DOM since this or `texts` was last called. */
  takeChanges(): MutationRecord[];
  /** Notes which live regions are in place, for the messages that follow. */
  noteRegions(): void;
  begin(): void;
  /** As `curbcut.all`, but quick enough to call after every action. */
  query(css: string): HTMLElement[];
  texts(): FormTexts;
  /** What is shown now and was not then. */
  since(before: FormTexts): FormMessage[];
  message(element: Element): FormMessage;
  finishAnimations(): void;

  // actions.js
  act(control: HTMLElement, action: () => unknown): Promise<FormEffect>;
  press(control: HTMLElement): Promise<FormEffect>;
  dismiss(dialog: Element): Promise<void>;

  // fields.js
  FIELDS: string;
  BUTTONS: string;
  isOffered(element: HTMLElement): boolean;
  isRed(colours: string): boolean;
  /** Whether the field, its label or its wrapper is drawn in red. */
  looksWrong(element: HTMLInputElement): boolean;
  referenced(element: Element, attribute: string): Element[];
  caption(control: Element): string;
  field(element: HTMLInputElement): FormField;
  /** The fields, with one radio button or check box standing for all of its name. */
  questions(fields: FormField[]): FormField[];

  // steps.js
  steps(elements: HTMLInputElement[]): FormStep[];
  buttons(root: Element): HTMLElement[];
  submitter(step: FormStep): HTMLElement | null;

  // values.js
  goodValue(field: FormField, advice?: string): string;
  badValue(field: FormField): string | null;
  /** Gives a field a value, with the events of typing or choosing it. */
  enter(element: HTMLInputElement, value: string): void;
  fill(field: FormField, advice?: string): void;

  // One file for each criterion, or pair of them.
  checkLabels(step: FormStep): void;
  checkRequired(step: FormStep, enforced: FormField[]): void;
  checkSettings(step: FormStep): Promise<void>;
  checkSignIn(step: FormStep): Promise<void>;
  checkStatus(control: HTMLElement, deed: string, effect: FormEffect): void;
  isError(message: FormMessage): boolean;
  standingErrors(step: FormStep): FormMessage[];
  /** Judges the errors on show, and returns what was said of each field at fault. */
  checkErrors(step: FormStep, messages: FormMessage[], when: string): Map<FormField, string>;
  checkBrowserErrors(fields: FormField[]): void;
  checkRepeats(step: FormStep, earlier: Map<FormField, string>): Promise<void>;
  /** After a refusal, given the fields that held a value and drew no complaint. */
  checkKept(step: FormStep, accepted: FormField[]): void;
  /** Last of all: a page that speaks of a final step, where no control was found to take it. */
  checkFinality(): void;
  stakes(control: HTMLElement, step?: FormStep): string;
  /** Call it before the control is pressed, and its result afterwards. */
  watchCommitment(
    control: HTMLElement,
    step?: FormStep,
    checks?: FormChecks,
  ): (effect: FormEffect) => void;

  // submissions.js
  /** Whether a bad submission was taken, and used up a step that good values should have met. */
  spoiled: boolean;
  /** Returns the function that makes the remaining submissions, and says what was entered. */
  submitEmpty(step: FormStep, badly: boolean): Promise<() => Promise<Map<FormField, string>>>;
}

