// Preloaded into a Node server whose update check has no switch.
const reach = globalThis.fetch;
globalThis.fetch = (input, options) =>
  new URL(input.url ?? input).hostname === "127.0.0.1"
    ? reach(input, options)
    : Promise.reject(new TypeError("the lab allows loopback only"));
