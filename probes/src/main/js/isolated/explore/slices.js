// Runs long work in slices, since each call from Java has a deadline. Java: `Slices`.

const SLICE_MS = 1500;

/** @type {PromiseWithResolvers<{result?: unknown, request?: string}>} */
let slice = Promise.withResolvers();
let sliceEnds = 0;
/** @type {(answer: string) => void} */
let goOn = () => {};

/** @param {() => void} start */
function runSlice(start) {
  slice = Promise.withResolvers();
  sliceEnds = performance.now() + SLICE_MS;
  start();
  return slice.promise;
}

/** Text that was cut short may end in half a character, which cannot be stored. @param {unknown} result */
const wellFormed = (result) =>
  JSON.parse(JSON.stringify(result, (_, v) => (typeof v === "string" ? v.toWellFormed() : v)));

/** Starts the work, and returns when its first slice ends. @param {() => Promise<object>} work */
export const inSlices = (work) =>
  runSlice(() =>
    work().then(
      (result) => slice.resolve({ result: wellFormed(result) }),
      (error) => slice.reject(error),
    ),
  );

/** @param {string} answer to the request that ended the last slice */
export const nextSlice = (answer) => runSlice(() => goOn(answer));

/** Ends the slice, for something that only Java can do. @param {string} request @returns {Promise<string>} */
export const askJava = (request) =>
  new Promise((done) => {
    goOn = done;
    slice.resolve({ request });
  });

/** Ends the slice if its time is up. */
export async function endSliceIfDue() {
  if (performance.now() > sliceEnds) await askJava("");
}
