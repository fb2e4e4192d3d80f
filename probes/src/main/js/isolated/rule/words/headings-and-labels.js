// 2.4.6: whether headings and labels say what they are about.

import { inspectHeadings } from "./headings.js";
import { inspectLabels } from "./labels.js";

export const inspect = () => [...inspectHeadings(), ...inspectLabels()];
