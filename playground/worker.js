"use strict";
/* global DecompressionStream, Library */

// The first message is the compressed module, and each later one a Question. What goes back is a
// Reply, or now and then {progress}.
{
  const PROGRESS_INTERVAL = 100; // milliseconds
  let lastProgress = 0;

  /** @type {(phase: string, fraction: number) => void} */
  const onProgress = (phase, fraction) => {
    if (performance.now() - lastProgress > PROGRESS_INTERVAL) {
      lastProgress = performance.now();
      postMessage({progress: {phase, fraction}});
    }
  };

  /** @param {string} base64 */
  const load = async (base64) => {
    const packed = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    const unpacked = new Response(packed).body?.pipeThrough(new DecompressionStream("gzip"));
    return new Library(await WebAssembly.compile(await new Response(unpacked).arrayBuffer()), onProgress);
  };

  onmessage = ({data: base64}) => {
    const loading = load(base64);
    onmessage = async ({data: question}) => {
      try {
        const library = await loading;
        lastProgress = performance.now();
        postMessage(library.answer(question));
      } catch (error) {
        postMessage({crash: String(error)});
      }
    };
  };
}
