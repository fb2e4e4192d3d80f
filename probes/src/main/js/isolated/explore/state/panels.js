// Lists the hidden parts that the markup says a visitor can open.

import * as curbcut from "curbcut";
import { contentIn } from "./content.js";
import { isUnshown } from "./shown.js";

const PANEL = `dialog, [popover], ${curbcut.withRole("dialog alertdialog menu tabpanel")}`;

/** Java: `HiddenPanel`. */
export const hiddenPanels = () =>
  curbcut.whileStill(() => {
    const controlled = curbcut
      .all("[aria-controls]:is([aria-expanded], [aria-haspopup], [role~=tab i])")
      .flatMap((control) => control.ariaControlsElements ?? []);
    const hidden = [...new Set([...curbcut.all(PANEL), ...controlled])].filter(
      (panel) => isUnshown(panel) && curbcut.walk(panel).every((e) => !curbcut.isVisible(e)),
    );
    return hidden
      .map((panel) => ({
        name: curbcut.nameOf(panel),
        likeness: curbcut.likenessOf(panel) + curbcut.squeeze(panel.textContent).toWellFormed(),
        content: contentIn(curbcut.walk(panel)),
      }))
      .filter(({ content }) => content.length > 0);
  });
