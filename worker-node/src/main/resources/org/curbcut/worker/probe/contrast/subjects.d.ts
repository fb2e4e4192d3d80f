/** By key: the element, and the client rectangles of its text or image as they are now. */
type Subjects = Map<string, { element: Element; rects: () => DOMRect[] }>;

/** What subjects.js has collected. */
declare const subjects: Subjects;
