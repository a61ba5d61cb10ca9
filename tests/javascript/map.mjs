// node map.mjs LIBRARY MODULE FUNCTION < items.json: see map_in_node in tests/in_node.py.

import { json } from "node:stream/consumers";

import { orRefusal } from "./refusal.mjs";

const [library, module, name] = process.argv.slice(2);
const lib = await import(library);
const driver = await import(module);
const answers = [];
for (const item of await json(process.stdin)) {
  answers.push(await orRefusal(() => driver[name](lib, item)));
}
console.log(JSON.stringify(answers));
