// An input for each layout.

import tiles from "../../../../assets/fifteen.txt?raw";
import tubes from "../../../../tests/data/traces/layouts/ball-sort.txt?raw";
import sort from "../../../../tests/data/traces/layouts/bubble-sort.txt?raw";
import chess from "../../../../tests/data/traces/layouts/chess.txt?raw";
import search from "../../../../tests/data/traces/layouts/dijkstra.jsonl?raw";
import hanoi from "../../../../tests/data/traces/layouts/hanoi-lists.txt?raw";
import heat from "../../../../tests/data/traces/layouts/heat.txt?raw";
import hex from "../../../../tests/data/traces/layouts/hex-game.txt?raw";
import tours from "../../../../tests/data/traces/layouts/tours.jsonl?raw";
import sokoban from "../../../../tests/data/traces/moves/sokoban-lurd.txt?raw";

export const EXAMPLES = [
  { name: "Sliding tiles", subcommand: "boards", text: tiles },
  { name: "Heat map", subcommand: "boards", text: heat },
  { name: "Search with marks", subcommand: "boards", text: search },
  { name: "Towers of Hanoi", subcommand: "boards", text: hanoi },
  { name: "Balls in tubes", subcommand: "boards", text: tubes },
  { name: "Sorting bars", subcommand: "boards", text: sort },
  { name: "Hexagons", subcommand: "boards", text: hex },
  { name: "Chess", subcommand: "boards", text: chess },
  { name: "Sokoban and its moves", subcommand: "boards", text: sokoban },
  { name: "Path", subcommand: "path", text: "a1 b3 c1 a2 c3 b1 a3 c2\n" },
  { name: "Tour that changes", subcommand: "path", text: tours },
];
