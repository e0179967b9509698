// Rules, put into words. Which presets and options there are, and what they do, is for the back end to say.

/**
 * @typedef {object} OptionWords
 * @property {string} label
 * @property {Record<string, string>} [choices] the words for each value, unless any number can be typed
 * @property {(value: string) => string} brief the option as a part of a game's title
 */

/** @type {Record<string, string | undefined>} */
const PRESETS = {
  nine: "Nine Men’s Morris",
  tournament: "Tournament Morris",
  lasker: "Lasker Morris",
  twelve: "Twelve Men’s Morris",
  six: "Six Men’s Morris",
  five: "Five Men’s Morris",
  three: "Three Men’s Morris",
};

/** @type {Record<string, OptionWords>} in the order of the form */
export const OPTIONS = {
  stones: { label: "Stones (or White’s:Black’s)", brief: (value) => `${value} stones` },
  flying: {
    label: "A side with three stones",
    choices: { yes: "flies", no: "slides" },
    brief: (value) => (value === "yes" ? "flying" : "no flying"),
  },
  "from-mills": {
    label: "A stone in a mill may be taken",
    choices: { "if-no-other": "if no other may", never: "never", always: "always" },
    brief: (value) => ({ never: "mills are safe", always: "mills are not safe" })[value] ?? "mills fall last",
  },
  "double-mill": {
    label: "A double mill takes",
    choices: { 1: "one stone", 2: "two stones" },
    brief: (value) => `a double mill takes ${value}`,
  },
  diagonals: {
    label: "The corners are",
    choices: { no: "not joined", yes: "joined by diagonals" },
    brief: (value) => (value === "yes" ? "diagonals" : "no diagonals"),
  },
  "early-moves": {
    label: "A side with stones in hand",
    choices: { no: "must place", yes: "may also move" },
    brief: (value) => (value === "yes" ? "early moves" : "no early moves"),
  },
  "full-board": {
    label: "On a full board the side to move",
    choices: { draw: "draws", loss: "loses" },
    brief: (value) => `a full board is a ${value}`,
  },
  blocked: {
    label: "A side that cannot move",
    choices: { loss: "loses", draw: "draws", pass: "passes" },
    brief: (value) => `a blocked side ${{ draw: "draws", pass: "passes" }[value] ?? "loses"}`,
  },
  "same-stone": {
    label: "A stone that has just moved",
    choices: { yes: "may move again", no: "rests for a turn" },
    brief: (value) => (value === "no" ? "stones rest" : "stones need no rest"),
  },
  reclosing: {
    label: "A mill that is closed again",
    choices: { free: "always takes", "two-moved": "takes if two stones have moved" },
    brief: (value) => (value === "free" ? "free reclosing" : "two stones renew a mill"),
  },
  "no-capture-limit": {
    label: "Limit on plies without a capture (0 for none)",
    brief: (value) => `limit of ${value} plies`,
  },
};

/**
 * @param {string} rules as in `nine,flying=no,stones=4`
 * @returns {string} as in `Nine Men’s Morris: no flying, 4 stones`
 */
export function title(rules) {
  const [preset, ...options] = rules.split(",");
  const name = PRESETS[preset] ?? preset;
  const differences = options.map((option) => {
    const [key, value] = option.split("=");
    return OPTIONS[key]?.brief(value) ?? option;
  });
  return differences.length > 0 ? `${name}: ${differences.join(", ")}` : name;
}
