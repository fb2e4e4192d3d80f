// Changes to how a page is drawn that can be taken back, so that the next procedure needs no load.

import * as curbcut from "curbcut";

/** The clock is held, so a transition would otherwise stay at its start. */
export function finishTransitions() {
  for (const animation of curbcut.animations()) {
    if (animation instanceof CSSTransition && animation.playbackRate !== 0) animation.finish();
  }
}

/** The animations by which scrolling brings in what is under inspection, with their keyframes. */
export function scrollFades() {
  return curbcut
    .roots()
    .flatMap((root) => root.getAnimations())
    .flatMap(({ effect, timeline }) => {
      if (timeline === document.timeline || !(effect instanceof KeyframeEffect)) return [];
      const { target, pseudoElement } = effect;
      const frames = effect.getKeyframes();
      const bringsIn = (timeline && "subject" in timeline) || frames.some((f) => "opacity" in f);
      const shown = target && !pseudoElement && curbcut.walk(target).some(curbcut.inScope);
      return shown && bringsIn && frames.length > 0 ? [{ target, frames }] : [];
    });
}

/** A set of changes, which `undo` takes back together. */
export class Overrides {
  /** @type {(() => void)[]} */
  #undoings = [];

  /** Adds rules to the document and its shadow roots. @param {string} css */
  sheet(css) {
    // A constructed sheet is not subject to the page's content security policy. In a layer, its
    // important declarations outrank the author's, as those of a user's style sheet do.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(`@layer curbcut { ${css} }`);
    for (const root of curbcut.roots()) {
      root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
      this.#undoings.push(() => {
        root.adoptedStyleSheets = root.adoptedStyleSheets.filter((each) => each !== sheet);
      });
    }
  }

  /** @param {Element} element @param {string} property @param {string} value */
  style(element, property, value) {
    const { style } = /** @type {HTMLElement} */ (element);
    if (!(style instanceof CSSStyleDeclaration)) return;
    const styled = element.hasAttribute("style");
    const [own, priority] = [style.getPropertyValue(property), style.getPropertyPriority(property)];
    // A part of a shorthand that holds a variable has no value of its own to put back.
    const whole = styled && !own && [...style].includes(property) ? style.cssText : null;
    style.setProperty(property, value, "important");
    this.#undoings.push(() => {
      if (whole === null) style.setProperty(property, own, priority);
      else style.cssText = whole;
      if (!styled && element.getAttribute("style") === "") element.removeAttribute("style");
    });
  }

  /** @param {Element} element @param {string} name @param {string} value */
  attribute(element, name, value) {
    const own = element.getAttribute(name);
    element.setAttribute(name, value);
    this.#undoings.push(() =>
      own === null ? element.removeAttribute(name) : element.setAttribute(name, own),
    );
  }

  /** @param {CSSStyleRule} rule @param {string} selector */
  selector(rule, selector) {
    const own = rule.selectorText;
    rule.selectorText = selector;
    this.#undoings.push(() => (rule.selectorText = own));
  }

  /** Takes the animations that have an end to it. */
  finishAnimations() {
    for (const animation of curbcut.animations()) {
      const { currentTime, effect, playbackRate, playState } = animation;
      const ends = Number.isFinite(effect?.getComputedTiming().endTime);
      if (!ends || playbackRate === 0 || playState === "finished") continue;
      animation.finish();
      if (animation instanceof CSSTransition) continue;
      this.#undoings.push(() => {
        if (animation.playState !== "finished") return;
        animation.currentTime = currentTime;
        if (playState === "paused") animation.pause();
      });
    }
  }

  /** Shows what scrolling fades in or out at its fullest, which is how a visitor reads it. */
  finishScrollFades() {
    const opacity = (/** @type {ComputedKeyframe} */ frame) => Number(frame.opacity ?? 0);
    for (const { target, frames } of scrollFades()) {
      const fullest = frames.reduce((a, b) => (opacity(b) >= opacity(a) ? b : a));
      this.style(target, "animation-name", "none");
      for (const [name, value] of Object.entries(fullest)) {
        if (/^(offset|computedOffset|easing|composite)$/.test(name)) continue;
        this.style(target, name.replace(/[A-Z]/g, "-$&").toLowerCase(), String(value));
      }
    }
  }

  /** Lays out the content that the browser skips while it is off screen. */
  layOutEverything() {
    const skipped = curbcut
      .subjects()
      .filter(
        (e) =>
          Element.prototype.checkVisibility.call(e) &&
          getComputedStyle(e).contentVisibility === "auto",
      );
    skipped.forEach((element) => this.style(element, "content-visibility", "visible"));
  }

  undo() {
    const undoings = this.#undoings.splice(0).reverse();
    undoings.forEach((undo) => undo());
    if (undoings.length > 0) finishTransitions();
  }
}
