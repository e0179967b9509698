// Where a board's points lie in the drawing.

/** @import { Point } from "morris-wasm/answers" */
/** @typedef {{ x: number, y: number }} Place */

export const STONE_RADIUS = 31;
/** A press this near a point is a press on it. Points are never nearer each other than twice this. */
export const REACH = 48;
export const MARGIN = 70;

export class Geometry {
  /** @param {Point[]} points */
  constructor(points) {
    /** The number of files, and of ranks. */
    this.lines = Math.max(...points.map((point) => point.file)) + 1;
    /** Small boards are drawn looser, or their stones would be huge. */
    this.spacing = 100 + (7 - this.lines) * 22;
    this.size = this.spacing * (this.lines - 1) + 2 * MARGIN;
    /** @type {Map<string, Place>} */
    this.places = new Map(points.map(({ name, file, rank }) => [name, this.at(file, rank)]));
  }

  /**
   * @param {number} file
   * @param {number} rank
   * @returns {Place}
   */
  at(file, rank) {
    return { x: MARGIN + file * this.spacing, y: this.size - MARGIN - rank * this.spacing };
  }

  /**
   * @param {string} point
   * @returns {Place}
   */
  place(point) {
    const place = this.places.get(point);
    if (!place) throw new Error(`the board has no point ${point}`);
    return place;
  }

  /**
   * @param {Place} place
   * @returns {string | null} the point within reach
   */
  near(place) {
    return [...this.places].find(([, other]) => distance(place, other) <= REACH)?.[0] ?? null;
  }

  /**
   * The next point in a direction: the nearest that lies straight ahead, or failing that the nearest ahead at all.
   * @param {string} point
   * @param {Place} direction along one axis, of length 1
   * @returns {string}
   */
  next(point, direction) {
    const from = this.place(point);
    const [nearest] = [...this.places]
      .map(([name, { x, y }]) => {
        const ahead = (x - from.x) * direction.x + (y - from.y) * direction.y;
        const aside = Math.abs((x - from.x) * direction.y + (y - from.y) * direction.x);
        return { name, ahead, cost: ahead + aside * this.size };
      })
      .filter(({ ahead }) => ahead > 0)
      .sort((a, b) => a.cost - b.cost);
    return nearest?.name ?? point;
  }
}

/** @type {(a: Place, b: Place) => number} */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * @param {Place} from
 * @param {Place} to
 * @param {number} length
 * @returns {Place} the place so far from `from` on the way to `to`
 */
export function along(from, to, length) {
  const part = length / distance(from, to);
  return { x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part };
}
