// The games, players and limits that the session offers.

/** @type {Wire.Catalogue | undefined} */
let known;

/** @param {Wire.Catalogue} catalogue */
export const setCatalogue = (catalogue) => void (known = catalogue);
export const hasCatalogue = () => known !== undefined;
/** No view is drawn before the catalogue has arrived. */
export const catalogue = () => /** @type {Wire.Catalogue} */ (known);

/**
 * @param {Wire.Variant} variant
 * @returns {Wire.Place}
 */
export const emptyPlace = (variant) => ({
  variant,
  black: [],
  white: [],
  first: "black",
  moves: [],
});

/**
 * A newcomer's game, whose level follows their results.
 * @returns {Wire.GameSetup}
 */
export function defaultSetup() {
  const { games, methods } = catalogue();
  const guest = `${methods[0].method}:${methods[0].usual}`;
  const start = emptyPlace(games[0].variant);
  return {
    start,
    host: "human",
    guest,
    host_side: "black",
    opening: "free",
    clock: null,
    auto: true,
  };
}
