// The data that src/encode/html/data.rs writes into the page.

type Point = [number, number];
type Rect = { x: number; y: number; width: number; height: number };
type Track<T> = { first: T; keys?: [number, T, "jump" | "line" | "glide"][] };
/** From the scene's coordinates to pixels. */
type Camera = { scale: number; x: number; y: number };
type Place = { room: Rect; viewport: Rect; window: Rect; unit: number };
type Frame = { size: Point; panels: Place[] };
/** What a panel shows on the canvas, in the canvas's own pixels. */
type View = { camera: Camera; unit: number; window: Rect; opacity: number };

type Inked = {
  count: number;
  chunk: number;
  colors: string[];
  dots?: boolean;
  weight: number;
  ink: Record<
    "widest" | "opening" | "halved_after" | "merging" | "merged" | "faintest" | "golden" | "hairline",
    number
  >;
};
/** Takes a segment's index, its end, and the step that leads there. */
type Visit = (index: number, x: number, y: number, dx: number, dy: number) => void;
/** A trail or a graph. */
type Lines = {
  data: Inked;
  near(from: number, to: number, area: Rect | undefined, visit: Visit): void;
  reached(step: number): number;
  band(index: number): number;
};

type GraphData = Inked & Record<"x" | "y" | "starts" | "spans" | "bands", number[]> & { shown: Track<number> };

type Trail = Inked & {
  start: Point;
  steps: Point[];
  bits: number;
  choices: string;
  head: Track<number>;
  opacity: Track<number>;
  squares_shown: Track<number>;
  unnumbered: Track<Rect[]>;
  is_zero_based: boolean;
  origin: Point;
  square_notes: [Point, string][];
  numbering: { bounds: number[][]; terms: number[] }[] | null;
  squares: Record<"squares_appear" | "numbers_appear" | "number_at", Point> &
    Record<"side" | "radius" | "overhang" | "tint" | "number_room" | "largest_number" | "patch", number>;
};

/** A drawing for the canvas. */
type Mark = {
  /** The scale, the turn, x and y. */
  place: number[];
  path?: string;
  /** The words, whether they are bold, and their width in ems. */
  text?: [string, boolean, number];
  fill: string | null;
  stroke?: [string, number];
};

type Cells = {
  size: Point;
  boards: string;
  /** The text of each label, and their boards unless those are `boards`. */
  labels: [string[], string | null] | null;
  tiles: { color: string; solid: boolean; face: Mark[] }[];
  plate: Mark[];
  detail: Record<"gap_from" | "face_from" | "text_from", number>;
};

type Motion = {
  position?: Track<Point>;
  turn?: Track<number>;
  opacity?: Track<number>;
  marker?: boolean;
  rides?: boolean;
  text?: Track<string>;
  caption?: boolean;
};

/** A piece's index, and the squares or presses that it moves by. */
type Move = [number, number];

type GameData = {
  goal: string;
  pieces: { label: string; axis: Point | null; bounds: Rect; target: Rect | null }[];
  cues: {
    handle?: number;
    slides?: number;
    turns?: number[];
    active?: number;
    hint?: Move;
    arrival?: number;
    at?: number[];
  }[];
  count: number;
  start: number;
  offsets: number[];
  to_go: number[] | null;
};

type Film = {
  counter: { first: number; last: number; turns_at: number };
  marks: string[];
  bar_notches: number;
  caption_counts: boolean;
  caption: Track<string>;
  paused_caption: Track<string> | null;
  paused_steps: number[];
  /** Seconds, and the step shown then. */
  pace: Point[];
  /** The first and the last whole step that it reaches. */
  steps: Point;
  hold: number;
  loops: boolean;
  still: number;
  stretches: boolean;
  unit_a_pixel: number;
  theme: Record<"panel" | "cell" | "text" | "muted", string>;
  font: string;
  cap_height: number;
  panels: {
    camera: Track<Rect>;
    clips: boolean;
    is_plot: boolean;
    graph: GraphData | null;
    trail: Trail | null;
    cells: Cells | null;
  }[];
  frames: Frame[];
  live: Motion[];
  game: GameData | null;
};
