// The session's phrases in Simplified Chinese, model-translated.
//
// A key is that of a `phrase!` in the Rust code, and `{name}` is one of its arguments.

/** @type {Record<string, string>} */
const phrases = {
  "side.black": "黑方",
  "side.white": "白方",
};

export default phrases;
