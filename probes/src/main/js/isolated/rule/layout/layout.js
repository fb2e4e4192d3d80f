export const layout = /** @type {Layout.Shared} */ ({});
