/** Packages read it to learn where they run. */
export const navigator = Object.freeze({
  userAgent: "yao-agent",
  language: "en-US",
  languages: Object.freeze(["en-US"]),
  hardwareConcurrency: 1,
});
