// Runs among the page's own scripts, and tells the explorer what the DOM does not show: players
// outside the document, Web Audio, synthetic speech, stopped marquees, sensors and work left for a task.

(() => {
  /** @type {(owner: any, method: string, note: (self: any, ...given: any[]) => void) => void} */
  const after = (owner, method, note) => {
    const real = owner?.[method];
    if (!real) return;
    owner[method] = function (/** @type {unknown[]} */ ...given) {
      const result = real.apply(this, given);
      note(this, ...given);
      return result;
    };
  };
  const point = (/** @type {string} */ type, /** @type {EventTarget} */ relatedTarget) =>
    dispatchEvent(new FocusEvent(`curbcut-${type}`, { relatedTarget }));

  // A player is held still, so that it cannot end in real time while the page's clock stands.
  /** @type {Set<HTMLMediaElement>} */
  const played = new Set();
  const hold = (/** @type {HTMLMediaElement} */ player) => {
    player.playbackRate = 0;
    played.add(player);
    point("play", player);
  };
  after(HTMLMediaElement.prototype, "play", hold);
  addEventListener("play", (e) => e.target instanceof HTMLMediaElement && hold(e.target), true);

  // An animation that may matter is held at its start, or it could be over before the page has loaded.
  addEventListener(
    "animationstart",
    (event) => {
      for (const animation of /** @type {Element} */ (event.target).getAnimations({
        subtree: true,
      })) {
        const { endTime, iterations = 1 } = animation.effect?.getComputedTiming() ?? {};
        const timed = animation.timeline === document.timeline;
        if (timed && (iterations > 3 || Number(endTime) > 1000)) animation.playbackRate = 0;
      }
    },
    true,
  );

  // Frameworks render in a task that they start in one of these ways.
  const defer = () => dispatchEvent(new Event("curbcut-deferred"));
  after(MessagePort.prototype, "postMessage", defer);
  after(Reflect.get(window, "scheduler"), "postTask", defer);

  let sensed = false;
  const sense = () => (sensed = true);
  after(EventTarget.prototype, "addEventListener", (_, type) => {
    if (/^device(motion|orientation)/.test(String(type))) sense();
  });
  after(Reflect.get(window, "Sensor")?.prototype, "start", sense);
  after(window.MediaDevices?.prototype, "getUserMedia", (_, wanted) => wanted?.video && sense());
  // Cancels the event to say that a script has asked for the motion sensors or the camera.
  addEventListener("curbcut-sensed", (event) => {
    if (sensed || window.ondevicemotion || window.ondeviceorientation) event.preventDefault();
  });

  const marquee = Reflect.get(window, "HTMLMarqueeElement").prototype;
  after(marquee, "stop", (self) => point("marquee-stop", self));
  after(marquee, "start", (self) => point("marquee-start", self));

  /** When each source falls silent, by the page's clock. @type {Map<AudioNode, number>} */
  const ends = new Map();
  /** @type {WeakMap<AudioNode, AudioNode[]>} */
  const outputs = new WeakMap();
  /** The value that a gain is heading for. @type {WeakMap<AudioParam, number>} */
  const goals = new WeakMap();
  /** @type {WeakSet<BaseAudioContext>} */
  const halted = new WeakSet();
  let speechEnds = 0;

  const at = (/** @type {AudioNode} */ node, when = 0) =>
    performance.now() + Math.max(0, when - node.context.currentTime) * 1000;
  for (const { prototype } of [AudioScheduledSourceNode, AudioBufferSourceNode]) {
    after(prototype, "start", (node, when) => {
      const seconds = node.buffer && !node.loop ? node.buffer.duration : Infinity;
      ends.set(node, at(node, when) + seconds * 1000);
    });
  }
  after(AudioScheduledSourceNode.prototype, "stop", (node, when) => ends.set(node, at(node, when)));
  after(AudioNode.prototype, "connect", (node, to) =>
    outputs.set(node, [...(outputs.get(node) ?? []), to]),
  );
  after(AudioNode.prototype, "disconnect", (node) => outputs.delete(node));
  for (const method of ["setTargetAtTime", "setValueAtTime", "linearRampToValueAtTime"]) {
    after(AudioParam.prototype, method, (gain, value) => goals.set(gain, value));
  }
  after(AudioContext.prototype, "suspend", (context) => halted.add(context));
  after(AudioContext.prototype, "close", (context) => halted.add(context));
  after(AudioContext.prototype, "resume", (context) => halted.delete(context));
  const speech = window.SpeechSynthesis?.prototype;
  after(speech, "speak", (_, { text, volume }) => {
    // Speech runs at some fifteen letters a second.
    if (volume) speechEnds = Math.max(speechEnds, performance.now()) + (text.length / 15) * 1000;
  });
  for (const method of ["cancel", "pause"]) after(speech, method, () => (speechEnds = 0));

  /** @type {(node: AudioNode, seen?: Set<AudioNode>) => boolean} */
  const isHeard = (node, seen = new Set()) => {
    if (node instanceof AudioDestinationNode) return node.context instanceof AudioContext;
    if (seen.has(node)) return false;
    seen.add(node);
    if (node instanceof GainNode && !(goals.get(node.gain) ?? node.gain.value)) return false;
    for (const next of outputs.get(node) ?? []) if (isHeard(next, seen)) return true;
    return false;
  };

  // Cancels the event to say that something synthetic can be heard.
  addEventListener("curbcut-listen", (event) => {
    for (const player of played) point("play", player);
    const now = performance.now();
    for (const [node, end] of ends) if (end <= now) ends.delete(node);
    let sounding = false;
    for (const node of ends.keys()) sounding ||= !halted.has(node.context) && isHeard(node);
    if (sounding || speechEnds > now) event.preventDefault();
  });
})();
