// Runs among the page's own scripts. It announces the effects that the DOM does not show, and
// keeps slide shows and clocks from passing for an answer to input.

(() => {
  /** @param {string} detail */
  const announce = (detail) => dispatchEvent(new CustomEvent("curbcut-effect", { detail }));

  /** @param {any} owner @param {string} method @param {(values: any[]) => unknown} before */
  const intercept = (owner, method, before) => {
    const native = owner[method];
    owner[method] = function (/** @type {any[]} */ ...values) {
      before(values);
      return native.apply(this, values);
    };
  };

  for (const box of ["alert", "confirm", "prompt", "print"]) {
    Reflect.set(window, box, () => (announce(box === "confirm" ? "question" : "message"), null));
  }
  window.open = () => (announce("navigation"), null);
  intercept(HTMLMediaElement.prototype, "play", () => announce("sound"));
  intercept(AudioScheduledSourceNode.prototype, "start", () => announce("sound"));
  intercept(EventTarget.prototype, "addEventListener", ([type]) => {
    if (/^(mouse|pointer|touch)move$/.test(type)) announce("tracking");
  });

  // A smooth scroll would not have begun when its effect is read.
  for (const owner of [window, Element.prototype]) {
    for (const method of ["scroll", "scrollTo", "scrollBy", "scrollIntoView"]) {
      if (!(method in owner)) continue;
      intercept(owner, method, (values) => {
        if (values[0]?.behavior) values[0] = { ...values[0], behavior: "instant" };
      });
    }
  }

  let frozen = false;
  addEventListener("curbcut-freeze", () => (frozen = true));
  for (const [method, slow] of Object.entries({ setInterval: 200, setTimeout: 1001 })) {
    intercept(window, method, (values) => {
      const [handler, delay] = values;
      if (typeof handler !== "function" || !(delay >= slow)) return;
      values[0] = (/** @type {unknown[]} */ ...rest) => frozen || handler.apply(window, rest);
    });
  }
})();
