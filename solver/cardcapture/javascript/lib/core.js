// The plain rules and their formats: all that `deal` and `verify` load. Other modules import them only from here.
// An export replaces this file with these modules joined, so each comes after those that it needs at load time,
// and no two of them may define the same name.

export * from "./errors.js";
export * from "./game/cards.js";
export * from "./game/rules.js";
export * from "./game/shuffle.js";
export * from "./game/actions.js";
export * from "./game/play.js";
export * from "./game/setup.js";
export * from "./formats/values.js";
export * from "./formats/write.js";
export * from "./formats/read-line.js";
export * from "./formats/read-game.js";
export * from "./game.js";
export * from "./verify.js";
