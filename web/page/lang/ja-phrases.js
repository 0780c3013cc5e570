// The session's phrases in Japanese, model-translated.
//
// A key is that of a `phrase!` in the Rust code, and `{name}` is one of its arguments.

/** @type {Record<string, string>} */
const phrases = {
  "side.black": "黒",
  "side.white": "白",
};

export default phrases;
