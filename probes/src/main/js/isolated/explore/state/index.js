// The in-page half of StateSearch.

export { enterScope, inScope, listeningInScope } from "./scope.js";
export { close, operate } from "./operate.js";
export { noteShown, takeShown } from "./shown.js";
export { findOpeners } from "./openers.js";
export { hiddenPanels } from "./panels.js";
export { askedForScheme, isRestyled, lookOfPage, noteLooks, takeDifferences } from "./variants.js";
