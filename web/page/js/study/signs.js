// The signs that annotate a reviewed move.

/** @type {Partial<Record<Wire.Label, string>>} Only the labels that are faults have one. */
export const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
