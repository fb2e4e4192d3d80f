// Runs on a live page, and only reads.

export { sizeAt } from "../../../../../browser/src/main/js/isolated/size.js";

const CONTENT =
  "img, svg, canvas, video, audio, iframe, object, embed, input, select, textarea, button";

/** Where frameworks put a page. */
const MOUNT = "#root, #app, #__next, #__nuxt, #___gatsby, app-root";
const SIGN_IN =
  /\b((log|sign)[ -]?(in|on)|connexion|se connecter|anmeld(en|ung)|einloggen|iniciar sesi.n|inloggen|accedi)\b/i;

/** @param {Element} element */
const isSeen = (element) => element.checkVisibility({ visibilityProperty: true });

/** @param {ParentNode} root @returns {Element[]} */
const everything = (root) =>
  [...root.querySelectorAll("*")].flatMap((e) =>
    e.shadowRoot ? [e, ...everything(e.shadowRoot)] : e,
  );

/** Whether the main part of the page has nothing in it, or only says that it is loading. */
function isEmpty() {
  const main = [...document.querySelectorAll("main, [role=main]")].find(isSeen) ?? document.body;
  if (!(main instanceof HTMLElement) || main.localName === "frameset") return false;
  const text = main.innerText.trim();
  const mount = main === document.body && main.querySelector(MOUNT);
  if (mount && !mount.shadowRoot && !mount.childElementCount && !mount.textContent?.trim()) {
    const frame = [...main.querySelectorAll("header, nav, footer")];
    const isOwn = (/** @type {Element} */ e) =>
      isSeen(e) &&
      !frame.some((part) => part.contains(e) || e.contains(part)) &&
      (e.matches(CONTENT) || e.textContent?.trim());
    if (frame.length > 0 && !everything(main).some(isOwn)) return true;
  }
  if (/^\W*(loading|please wait)\b.{0,25}$/i.test(text)) return true;
  return !text && !everything(main).some((e) => e.shadowRoot || (e.matches(CONTENT) && isSeen(e)));
}

const saysLoading = () =>
  everything(document).some(
    (e) =>
      !e.childElementCount &&
      /^\W*(loading|please wait)\b.{0,25}$/i.test(e.textContent ?? "") &&
      isSeen(e),
  );

/** @param {boolean} eager whether weak signs count */
export const isWaiting = (eager) =>
  (eager && (saysLoading() || !dispatchEvent(new Event("curbcut-timers", { cancelable: true })))) ||
  document.readyState !== "complete" ||
  isEmpty() ||
  document.querySelector("[aria-busy=true]") !== null;

/** Lets content that waits for scrolling load. */
export async function scrollThrough() {
  const screens = Math.min(60, Math.ceil(document.documentElement.scrollHeight / innerHeight));
  for (let screen = 1; screen < screens; screen++) {
    scrollTo({ top: screen * innerHeight, behavior: "instant" });
    await new Promise((done) => setTimeout(done, 40));
  }
  scrollTo({ top: 0, behavior: "instant" });
  return screens > 1;
}

/** Names with digits are often made for one element. @param {Element | null} element */
const kindOf = (element) =>
  [
    element?.localName,
    ...[...(element?.classList ?? [])].filter((c) => !/\d|active|current/.test(c)).slice(0, 2),
  ].join(".");

export function summarize() {
  const all = everything(document);
  const seen = all.filter(isSeen);
  const passwords = seen.filter((e) => e.matches("input[type=password]"));
  const headings = seen.filter((e) => e.matches("h1, h2, button, [type=submit]"));
  const wording = [
    document.title,
    ...headings.map((e) => e.textContent || e.getAttribute("value")),
  ].join(" | ");
  const embedded = seen
    .filter((e) => e.matches("img, iframe, video, audio"))
    .map((e) => `${e.getAttribute("src")?.split("?")[0].slice(-40)} ${e.getAttribute("alt")}`);
  return {
    url: location.href,
    empty: isEmpty(),
    asks_password: passwords.length === 1 && !passwords[0].matches("[autocomplete*=new-password]"),
    titled_sign_in: SIGN_IN.test(`${document.title} ${document.querySelector("h1")?.textContent}`),
    says_sign_in: SIGN_IN.test(wording),
    content: `${document.title} ${document.body?.innerText} ${seen.length} ${embedded}`
      .slice(0, 200_000)
      .toWellFormed(),
    features: ["form", "table", "video", "audio", "iframe", "canvas"].filter((tag) =>
      seen.some((e) => e.localName === tag),
    ),
    shapes: [
      ...new Set(
        seen
          .filter((e) => !e.closest("svg, p") && e.localName !== "option")
          .map((e) => `${kindOf(e.parentElement)}>${kindOf(e)}`),
      ),
    ].slice(0, 2000),
    links: all
      .flatMap((e) => (e instanceof HTMLAnchorElement || e instanceof HTMLAreaElement ? e : []))
      .filter((link) => link.protocol.startsWith("http"))
      .slice(0, 5000)
      .map((link) => ({
        url: link.href,
        text: (
          link.textContent?.trim() ||
          link.ariaLabel ||
          link.title ||
          link.querySelector("img")?.alt ||
          ""
        )
          .slice(0, 80)
          .toWellFormed(),
        scripted:
          link.matches(
            "[data-method], [data-turbo-method], [data-confirm], [data-turbo-confirm], [hx-post], [hx-delete]",
          ) || /confirm\(/.test(link.getAttribute("onclick") ?? ""),
        download: link.hasAttribute("download"),
      })),
  };
}

/** The markup of the elements that a script may have written a token into. */
export const fields = () =>
  everything(document)
    .filter((e) => e.matches("input[type=hidden], meta"))
    .slice(0, 5000)
    .map((e) => e.outerHTML)
    .join("")
    .toWellFormed();

export const storage = () =>
  location.protocol.startsWith("http")
    ? { origin, local: { ...localStorage }, session: { ...sessionStorage } }
    : {};
