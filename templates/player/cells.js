// A board of cells. Mirrors src/scene/cells.rs and src/stage/cells.rs.

import { bytesOf, channels, clamp, counted, film, seenIn } from "./tracks.js";

// Cells larger than this many pixels are so few that each is drawn afresh.
const LARGEST_COPIED = 96;

/** Reads numbers of seven bits a byte. */
class Numbers {
  read = 0;

  /** @param {string} base64 */
  constructor(base64) {
    this.bytes = bytesOf(base64);
  }

  next() {
    let [number, factor, byte] = [0, 1, 128];
    for (; byte >= 128; factor *= 128) number += ((byte = this.bytes[this.read++]) & 127) * factor;
    return number;
  }
}

/** A run of boards, and the one that is current. */
class Boards {
  index = 0;
  /** Where in the bytes each board's changes start. The first has none. */
  starts = [0];

  /** @param {string} base64 @param {Point} size */
  constructor(base64, size) {
    this.numbers = new Numbers(base64);
    this.board = new Uint16Array(size[0] * size[1]).map(() => this.numbers.next());
    while (this.numbers.read < this.numbers.bytes.length) {
      this.starts.push(this.numbers.read);
      const length = this.numbers.next();
      this.numbers.read += length;
    }
  }

  /** The same changes lead forward and back. @param {number} target */
  seek(target) {
    for (let index = Math.min(target, this.index) + 1; index <= Math.max(target, this.index); index++) {
      this.numbers.read = this.starts[index];
      const end = this.numbers.next() + this.numbers.read;
      for (let cell = 0; this.numbers.read < end; cell++) {
        cell += this.numbers.next();
        this.board[cell] ^= this.numbers.next();
      }
    }
    this.index = target;
  }
}

export class CellsLayer {
  /** Decoded when a tooltip first needs them. @type {Boards | undefined} */
  labelBoards = undefined;

  /** @param {Cells} cells */
  constructor(cells) {
    this.cells = cells;
    this.boards = new Boards(cells.boards, cells.size);
    this.board = this.boards.board;
    this.colors = new Uint32Array(Uint8Array.from(cells.tiles.flatMap(tile => channels(tile.color))).buffer);
    this.bitmap = document.createElement("canvas");
    /** Each tile's face, at the size of the last call. @type {Map<number, HTMLCanvasElement>} */
    this.faces = new Map();
    this.side = 0;
  }

  /** @type {(x: number, y: number) => string | undefined} */
  describe(x, y) {
    const [column, row, [columns, rows]] = [Math.floor(x), Math.floor(y), this.cells.size];
    if (column < 0 || row < 0 || column >= columns || row >= rows) return undefined;
    const [texts, encodedBoards] = this.cells.labels ?? [];
    this.labelBoards ??= encodedBoards ? new Boards(encodedBoards, this.cells.size) : this.boards;
    this.labelBoards.seek(this.boards.index);
    const value = this.labelBoards.board[row * columns + column];
    const label = texts ? texts[value] : this.cells.tiles[value].face.find(mark => mark.text)?.text?.[0];
    return `Row ${row + 1}, column ${column + 1}${label ? `: ${label}` : ""}`;
  }

  /** @type {(context: CanvasRenderingContext2D, view: View, step: number) => void} */
  draw(context, view, step) {
    this.boards.seek(Math.min(counted(step) - film.counter.first, this.boards.starts.length - 1));
    const camera = { ...view.camera, x: Math.round(view.camera.x), y: Math.round(view.camera.y) };
    drawMarks(context, this.cells.plate, camera, 0);
    const side = Math.ceil(camera.scale - 1e-6);
    if (side >= this.cells.detail.face_from) this.drawFaces(context, { ...view, camera }, side);
    else this.drawColors(context, { ...view, camera }, side);
  }

  /** @type {(context: CanvasRenderingContext2D, view: View, side: number) => void} */
  drawFaces(context, view, side) {
    const [{ size, tiles, detail }, { camera }, seen] = [this.cells, view, seenIn(view, 0)];
    if (this.side !== side) [this.side, this.faces] = [side, new Map()];
    for (let row = Math.max(Math.floor(seen.y), 0); row < Math.min(seen.y + seen.height, size[1]); row++) {
      for (let column = Math.max(Math.floor(seen.x), 0); column < Math.min(seen.x + seen.width, size[0]); column++) {
        const [x, y] = [camera.x + column * camera.scale, camera.y + row * camera.scale].map(at =>
          Math.floor(at + 1e-6),
        );
        const tile = this.board[row * size[0] + column];
        if (side > LARGEST_COPIED) drawMarks(context, tiles[tile].face, { scale: side, x, y }, detail.text_from);
        else context.drawImage(this.face(tile), x, y);
      }
    }
  }

  /** @param {number} tile */
  face(tile) {
    let face = this.faces.get(tile);
    if (!face) {
      face = Object.assign(document.createElement("canvas"), { width: this.side, height: this.side });
      const [context, { tiles, detail }] = [face.getContext("2d"), this.cells];
      if (context) drawMarks(context, tiles[tile].face, { scale: this.side, x: 0, y: 0 }, detail.text_from);
      this.faces.set(tile, face);
    }
    return face;
  }

  /** @type {(context: CanvasRenderingContext2D, view: View, side: number) => void} */
  drawColors(context, { camera, window: area }, side) {
    const [{ size, tiles, detail }, { board, colors }] = [this.cells, this];
    const image = new ImageData(area.width, area.height);
    const pixels = new Uint32Array(image.data.buffer);
    // For each pixel along an axis, the first cell that starts at it or after it.
    const [columns, rows] = [area.x - camera.x, area.y - camera.y].map((offset, axis) =>
      Int32Array.from({ length: [area.width, area.height][axis] + 2 }, (_, pixel) =>
        clamp(Math.ceil((offset + pixel - 1e-6) / camera.scale), -1, size[axis] + 1),
      ),
    );
    const hasGaps = side >= detail.gap_from;
    for (let y = 0; y < area.height; y++) {
      const [row, isLowest] = [rows[y + 1] - 1, rows[y + 2] > rows[y + 1]];
      for (let x = 0; row >= 0 && row < size[1] && x < area.width; x++) {
        const column = columns[x + 1] - 1;
        if (column < 0 || column >= size[0]) continue;
        const tile = board[row * size[0] + column];
        if (camera.scale < 1) pixels[y * area.width + x] = this.mean(columns[x], column, rows[y], row);
        else if (!hasGaps || tiles[tile].solid || !(isLowest || columns[x + 2] > columns[x + 1]))
          pixels[y * area.width + x] = colors[tile];
      }
    }
    [this.bitmap.width, this.bitmap.height] = [area.width, area.height];
    this.bitmap.getContext("2d")?.putImageData(image, 0, 0);
    context.drawImage(this.bitmap, area.x, area.y);
  }

  /**
   * The mean colour of the cells that share a pixel.
   * @type {(left: number, right: number, top: number, bottom: number) => number}
   */
  mean(left, right, top, bottom) {
    let [red, green, blue, alpha, count] = [0, 0, 0, 0, 0];
    for (let row = Math.max(top, 0); row <= bottom; row++) {
      for (let column = Math.max(left, 0); column <= right; column++, count++) {
        const color = this.colors[this.board[row * this.cells.size[0] + column]];
        const weight = color >>> 24;
        red += (color & 255) * weight;
        green += ((color >> 8) & 255) * weight;
        blue += ((color >> 16) & 255) * weight;
        alpha += weight;
      }
    }
    return (red / alpha) | ((green / alpha) << 8) | ((blue / alpha) << 16) | ((alpha / count) << 24);
  }
}

/** @type {(context: CanvasRenderingContext2D, marks: Mark[], camera: Camera, smallestText: number) => void} */
function drawMarks(context, marks, camera, smallestText) {
  for (const { place, path, text, fill, stroke } of marks) {
    const scale = place[0] * camera.scale;
    context.save();
    context.translate(camera.x + place[2] * camera.scale, camera.y + place[3] * camera.scale);
    context.rotate((-place[1] * Math.PI) / 180);
    context.fillStyle = fill ?? "transparent";
    if (text && scale >= smallestText) {
      const [words, bold, ems] = text;
      [context.font, context.textAlign] = [`${bold ? 700 : 500} ${scale}px ${film.font}`, "center"];
      context.fillText(words, (ems * scale) / 2, 0);
    }
    context.scale(scale, scale);
    context.fill(new Path2D(path));
    if (stroke) {
      [context.strokeStyle, context.lineWidth] = stroke;
      context.lineCap = context.lineJoin = "round";
      context.stroke(new Path2D(path));
    }
    context.restore();
  }
}
