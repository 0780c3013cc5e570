// The tables of the session's phrases, against the Rust code that makes them. No browser is needed.

import { expect, test } from "@playwright/test";

import japanese from "../page/lang/ja-phrases.js";
import chinese from "../page/lang/zh-phrases.js";
import { allPhrases, phrasesIn } from "./phrases.js";

/** The argument that holds English prose, such as a system's error. */
const PROSE = "words";

/**
 * Other arguments that translations leave out: English names for what the page shows in its own words.
 * @type {Record<string, string | undefined>}
 */
const LEFT_OUT = {
  "opening.not-asked": "action",
  "opening.over": "action",
  "opening.unsuited": "rule",
  "origin.opening": "rule",
  "origin.rule": "rule",
  "weights.out-of-range": "key",
};

/** The Latin names that a translation may keep. */
const NAMES = new Set([
  ...["narabe", "Caro", "PlayOK", "Rapfi", "RenLib", "RenjuNet", "RenjuOffline", "Yixin"],
  ...["CDATA", "GIF", "JSON", "KB", "MAX", "MB", "MIN", "SGF", "XML"],
]);

/** @param {string} template */
const fields = (template) => [...new Set(template.match(/(?<=\{)\w+/g))].sort();

/**
 * A translation's Latin words, but for names and for what it takes from the English to the letter:
 * a file's extension, or something to type, in quotation marks.
 * @param {string} translation
 * @param {string} english
 */
function englishLeft(translation, english) {
  const rest = translation
    .replace(/\{\w+\}/g, " ")
    .replace(/[“「](.*?)[”」]|\.[a-z]+/g, (all, typed) =>
      english.includes(typed ?? all) ? " " : all,
    );
  return (rest.match(/[a-z]{2,}/gi) ?? []).filter((word) => !NAMES.has(word));
}

const made = allPhrases();
const byKey = new Map(made.map((phrase) => [phrase.key, phrase]));

test("the scan reads a phrase however it is laid out", () => {
  const code = `
    phrase!(
        "outer",
        "a \\
         ( {n} {inner}",
        n = count(',', ")", [1, 2]),
        inner = phrase!("inner", "{side}", side),
    )`;
  expect(phrasesIn(code, "a.rs")).toEqual([
    { key: "outer", english: "a ( {n} {inner}", names: ["n", "inner"], place: "a.rs:2" },
    { key: "inner", english: "{side}", names: ["side"], place: "a.rs:7" },
  ]);
});

test("a key has one English text", () => {
  const clashes = made.filter(({ key, english }) => english !== byKey.get(key)?.english);
  expect(clashes).toEqual([]);
});

for (const [name, table] of Object.entries({ Chinese: chinese, Japanese: japanese })) {
  test.describe(`the ${name} table`, () => {
    const translated = made.filter(({ key }) => key in table);

    test("has every phrase", () => {
      expect(made.filter(({ key }) => !table[key])).toEqual([]);
    });

    test("has no key that the code lacks", () => {
      expect(Object.keys(table).filter((key) => !byKey.has(key))).toEqual([]);
    });

    test("names only arguments that are passed, and none that holds English", () => {
      const wrong = translated.filter(({ key, names }) =>
        fields(table[key]).some(
          (it) => !names.includes(it) || it === PROSE || it === LEFT_OUT[key],
        ),
      );
      expect(wrong).toEqual([]);
    });

    test("names every other argument that the English does", () => {
      const wrong = translated.filter(({ key, english }) => {
        const accounted = [...fields(table[key]), PROSE, LEFT_OUT[key]];
        return fields(english).some((it) => !accounted.includes(it));
      });
      expect(wrong).toEqual([]);
    });

    test("has no English words left", () => {
      const left = translated.flatMap(({ key, english }) =>
        englishLeft(table[key], english).map((word) => `${key}: ${word}`),
      );
      expect(left).toEqual([]);
    });
  });
}
