// The film's data, its value at a step, and what every module needs. Mirrors src/scene/track.rs and pace.rs.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(selector, kind) {
  const element = document.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(selector);
  return element;
}

/** @type {(element: Element, attributes: Record<string, string | number>) => void} */
export function setAll(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (element.getAttribute(name) !== `${value}`) element.setAttribute(name, `${value}`);
  }
}

/** It keeps its focus, which a button that is really disabled would lose. @type {(id: string, isIdle: boolean) => void} */
export const setDisabled = (id, isIdle) => setAll(find(`#${id}`, HTMLButtonElement), { "aria-disabled": `${isIdle}` });

/** @type {Film} */
export const film = JSON.parse(find("#film", HTMLScriptElement).text);
export const [firstStep, lastStep] = film.steps;
export const [filmSeconds, endStep] = film.pace[film.pace.length - 1];

/** The index of `frame` in its parent, after those of its ancestors. @type {(frame: Window) => string} */
function getFramePath(frame) {
  const { parent } = frame;
  return parent === frame
    ? ""
    : `${getFramePath(parent)}/${Array.from({ length: parent.length }, (_, index) => parent[index]).indexOf(frame)}`;
}
const storageKey = `${location.pathname}${location.search} ${document.body.dataset.checksum} ${getFramePath(window)}`;

/**
 * Gives what this tab has kept under a name for this copy of this page, after keeping `value` if there is one.
 * @type {(name: string, value?: unknown) => any}
 */
export function kept(name, value) {
  const key = `puzzlereel ${name} ${storageKey}`;
  try {
    if (value !== undefined) sessionStorage.setItem(key, JSON.stringify(value));
    return JSON.parse(sessionStorage.getItem(key) ?? "null");
  } catch {
    // A sandboxed frame has no storage.
    return null;
  }
}

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
/** @type {(from: number, to: number, share: number) => number} */
export const mix = (from, to, share) => from + (to - from) * share;

/** @param {string} color */
export const channels = color => [1, 3, 5, 7].map(at => parseInt(color.slice(at, at + 2) || "ff", 16));

/** @param {string} base64 */
export function bytesOf(base64) {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
}

/** Whole numbers that were each written as their change from the one before. @param {number[]} changes */
export function summed(changes) {
  let value = 0;
  return Int32Array.from(changes).map(change => (value += change));
}

/** @type {(view: Rect, room: Rect) => Camera} */
export function fitting(view, room) {
  const scale = Math.min(room.width / view.width, room.height / view.height);
  const x = room.x + room.width / 2 - (view.x + view.width / 2) * scale;
  return { scale, x, y: room.y + room.height / 2 - (view.y + view.height / 2) * scale };
}

/** @type {(inner: Camera, outer: Camera) => Camera} */
export const through = (inner, { scale, x, y }) => ({
  scale: inner.scale * scale,
  x: inner.x * scale + x,
  y: inner.y * scale + y,
});

/**
 * The part of the scene in a view's window, and `margin` pixels around it.
 * @type {(view: View, margin: number) => Rect}
 */
export const seenIn = ({ camera, window: { x, y, width, height } }, margin) => ({
  x: (x - margin - camera.x) / camera.scale,
  y: (y - margin - camera.y) / camera.scale,
  width: (width + 2 * margin) / camera.scale,
  height: (height + 2 * margin) / camera.scale,
});

/** @param {number} share */
export function smooth(share) {
  const held = clamp(share, 0, 1);
  return held * held * (3 - 2 * held);
}

/**
 * How many items at the start of a sorted list pass the test.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => boolean} test
 */
function countPassing(items, test) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * @template T
 * @param {Track<T>} track
 * @param {number} step
 * @returns {T}
 */
export function sample({ first, keys = [] }, step) {
  const passed = countPassing(keys, key => key[0] <= step);
  if (passed === 0) return first;
  const [from, start] = keys[passed - 1];
  if (passed === keys.length || keys[passed][2] === "jump") return start;
  const [to, end, ease] = keys[passed];
  const share = (step - from) / (to - from);
  return blend(start, end, ease === "glide" ? smooth(share) : share);
}

/**
 * Blends numbers, points and rectangles alike.
 * @param {any} start
 * @param {any} end
 * @param {number} share
 */
function blend(start, end, share) {
  if (typeof start === "number") return mix(start, end, share);
  const blended = structuredClone(start);
  for (const part in start) blended[part] = mix(start[part], end[part], share);
  return blended;
}

/** @type {(known: number, value: number) => number} */
function lookUpPace(known, value) {
  const passed = countPassing(film.pace, point => point[known] <= value);
  const [before, after] = [film.pace[Math.max(passed - 1, 0)], film.pace[passed]];
  if (passed === 0 || !after) return before[1 - known];
  return mix(before[1 - known], after[1 - known], (value - before[known]) / (after[known] - before[known]));
}

/** @param {number} seconds */
export const stepAt = seconds => lookUpPace(0, seconds);
/** @param {number} step */
export const timeOf = step => lookUpPace(1, step);
/** @param {number} step */
export const counted = step =>
  clamp(Math.floor(step + 1 - film.counter.turns_at), film.counter.first, film.counter.last);

/** @param {number} step */
export function progress(step) {
  const [first, last] = [timeOf(film.counter.first), timeOf(film.counter.last)];
  const share = last > first ? (timeOf(counted(step)) - first) / (last - first) : 1;
  return Math.floor(share * film.bar_notches + 1e-6) / film.bar_notches;
}
