// Draws a scene, from the ground up.
import { GROUND, kindColour, POIS, RAID, VILLAGE } from "./colours.js";

const FULL_TURN = 2 * Math.PI;
const MOST_LABELLED = 60;
const CROWD = 1000;
const LABEL_HEIGHT = 12;

export class Painter {
  #canvas;
  #pen;
  #camera;
  #scene;
  #origin; // The pixel of the cell (0, 0).
  #taken; // The boxes that no label may cover.

  constructor(canvas, camera, scene) {
    this.#canvas = canvas;
    this.#pen = canvas.getContext("2d", { alpha: false });
    this.#camera = camera;
    this.#scene = scene;
  }

  paint(chosen) {
    this.#prepare();
    this.#paintTerrain();
    this.#paintGrid();
    for (const village of this.#scene.map.villages)
      this.#paintBounds(village, village.id === chosen.village);
    this.#paintPois();
    this.#paintClaims(chosen.actor);
    this.#paintPaths(chosen.actor);
    for (const village of this.#scene.map.villages) this.#paintMarkers(village);
    this.#paintActors(chosen.actor);
    this.#paintNames(chosen.actor);
  }

  #prepare() {
    const { width, height, scale, x, z } = this.#camera;
    const size = {
      width: Math.round(width * devicePixelRatio),
      height: Math.round(height * devicePixelRatio),
    };
    if (this.#canvas.width !== size.width || this.#canvas.height !== size.height)
      Object.assign(this.#canvas, size);
    this.#origin = [width / 2 - x * scale, height / 2 - z * scale];
    this.#taken = [];
    this.#pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    Object.assign(this.#pen, {
      font: "11px system-ui, sans-serif",
      textAlign: "center",
      textBaseline: "middle",
      lineJoin: "round",
    });
    this.#pen.fillStyle = `rgb(${GROUND})`;
    this.#pen.fillRect(0, 0, width, height);
  }

  #pixel(x, z) {
    return [this.#origin[0] + x * this.#camera.scale, this.#origin[1] + z * this.#camera.scale];
  }

  #pixelOf(actor) {
    const { x, z } = this.#scene.shownPlace(actor);
    return this.#pixel(x, z);
  }

  #stroke(colour, { width = 1, dash = [], alpha = 1 }, trace) {
    const pen = this.#pen;
    Object.assign(pen, { strokeStyle: colour, lineWidth: width, globalAlpha: alpha });
    pen.setLineDash(dash);
    pen.beginPath();
    trace(pen);
    pen.stroke();
    pen.setLineDash([]);
    pen.globalAlpha = 1;
  }

  // It goes above its subject or else below, and is left out if it would cover something there.
  #label(text, [x, middle], gap, colour, isNeeded = false) {
    const pen = this.#pen;
    const half = pen.measureText(text).width / 2;
    const heights = [middle - gap - LABEL_HEIGHT / 2, middle + gap + LABEL_HEIGHT / 2];
    const covers = (y, other) =>
      Math.abs(other.x - x) < other.half + half &&
      Math.abs(other.y - y) < other.halfHeight + LABEL_HEIGHT / 2;
    const free = heights.find((y) => !this.#taken.some((other) => covers(y, other)));
    if (free === undefined && !isNeeded) return;
    const y = free ?? heights[0];
    this.#taken.push({ x, y, half, halfHeight: LABEL_HEIGHT / 2 });
    Object.assign(pen, { strokeStyle: "#10141acc", lineWidth: 3, fillStyle: colour });
    pen.strokeText(text, x, y);
    pen.fillText(text, x, y);
  }

  #paintTerrain() {
    const { terrain } = this.#scene;
    if (!terrain) return;
    const side = terrain.step * this.#camera.scale;
    this.#pen.imageSmoothingEnabled = false;
    this.#pen.drawImage(
      terrain.picture,
      ...this.#pixel(terrain.x, terrain.z),
      terrain.width * side,
      terrain.depth * side,
    );
  }

  #paintGrid() {
    const { width, height, scale } = this.#camera;
    const gap = [1, 16, 256, 4096].map((cells) => cells * scale).find((pixels) => pixels >= 9);
    this.#stroke("#ffffff", { alpha: 0.028 }, (pen) => {
      for (let x = this.#origin[0] % gap; x < width; x += gap)
        pen.rect(Math.round(x) + 0.5, -1, 0, height + 2);
      for (let y = this.#origin[1] % gap; y < height; y += gap)
        pen.rect(-1, Math.round(y) + 0.5, width + 2, 0);
    });
  }

  #paintBounds({ low, high, is_raided }, isChosen) {
    const colour = is_raided ? RAID : VILLAGE;
    const { scale } = this.#camera;
    const box = [
      ...this.#pixel(low[0], low[2]),
      (high[0] - low[0] + 1) * scale,
      (high[2] - low[2] + 1) * scale,
    ];
    this.#pen.fillStyle = `${colour}${isChosen ? "18" : "0c"}`;
    this.#pen.fillRect(...box);
    this.#stroke(colour, { width: isChosen ? 2 : 1, dash: [6, 4] }, (pen) => pen.rect(...box));
  }

  // A cross in a circle for the centre, and a diamond for the anchor.
  #paintMarkers({ center, anchor, is_raided }) {
    const colour = is_raided ? RAID : VILLAGE;
    const [x, y] = this.#pixel(center[0], center[2]);
    const [anchorX, anchorY] = this.#pixel(anchor[0] + 0.5, anchor[2] + 0.5);
    const size = Math.max(4, Math.min(9, this.#camera.scale * 2));
    const reach = Math.max(size, this.#camera.scale * 0.9);
    this.#stroke(colour, { width: 1.5 }, (pen) => {
      pen.arc(x, y, size * 0.7, 0, FULL_TURN);
      pen.rect(x - size, y, 2 * size, 0);
      pen.rect(x, y - size, 0, 2 * size);
      pen.moveTo(anchorX, anchorY - reach);
      pen.lineTo(anchorX + reach, anchorY);
      pen.lineTo(anchorX, anchorY + reach);
      pen.lineTo(anchorX - reach, anchorY);
      pen.closePath();
    });
  }

  // A claimed one is filled.
  #paintPois() {
    const pen = this.#pen;
    const side = Math.max(2, this.#camera.scale * 0.62);
    pen.lineWidth = 1.5;
    for (const poi of this.#scene.map.pois) {
      const [x, y] = this.#pixel(poi.x + 0.5, poi.z + 0.5);
      pen.fillStyle = pen.strokeStyle = POIS[poi.type];
      if (poi.state === "claimed" || side < 4) pen.fillRect(x - side / 2, y - side / 2, side, side);
      else pen.strokeRect(x - side / 2, y - side / 2, side, side);
    }
  }

  #paintClaims(chosen) {
    const { actors, claims } = this.#scene.map;
    for (const claim of claims)
      this.#stroke(
        POIS[claim.type],
        claim.id === chosen ? { width: 1.5 } : { alpha: 0.3 },
        (pen) => {
          pen.moveTo(...this.#pixelOf(actors.get(claim.id)));
          pen.lineTo(...this.#pixel(claim.x + 0.5, claim.z + 0.5));
        },
      );
  }

  #paintPaths(chosen) {
    const { actors, steps } = this.#scene.map;
    for (let at = 0; at < steps.length; ) {
      const actor = actors.get(steps[at].id);
      const style = actor.id === chosen ? { width: 2.5 } : { width: 1.5, alpha: 0.65 };
      this.#stroke(kindColour(actor.kind), { ...style, dash: [3, 4] }, (pen) => {
        pen.moveTo(...this.#pixelOf(actor));
        for (; steps[at]?.id === actor.id; at++)
          pen.lineTo(...this.#pixel(steps[at].x + 0.5, steps[at].z + 0.5));
      });
    }
  }

  get #radius() {
    return Math.max(this.#scene.map.actors.size > CROWD ? 1.2 : 3.5, this.#camera.scale * 0.38);
  }

  // Of those in one cell, the chosen actor is on top, and then the oldest.
  #inDrawingOrder(chosen) {
    const actors = [...this.#scene.map.actors.values()];
    const rank = ({ id }) => (id === chosen ? 0 : id);
    return actors.length > CROWD ? actors : actors.sort((a, b) => rank(b) - rank(a));
  }

  // A crowd is drawn as squares, which cost far less than circles.
  #paintActors(chosen) {
    const pen = this.#pen;
    const radius = this.#radius;
    const { actors } = this.#scene.map;
    let kind;
    for (const actor of this.#inDrawingOrder(chosen)) {
      const [x, y] = this.#pixelOf(actor);
      if (actor.kind !== kind) pen.fillStyle = kindColour(actor.kind);
      kind = actor.kind;
      if (actors.size > CROWD) {
        pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
        continue;
      }
      pen.beginPath();
      pen.arc(x, y, radius, 0, FULL_TURN);
      pen.fill();
      const angle = (actor.facing / 8) * FULL_TURN;
      this.#stroke("#10141a", { width: radius > 5 ? 1.5 : 1 }, () => {
        pen.arc(x, y, radius, 0, FULL_TURN);
        pen.moveTo(x, y);
        if (radius > 5) pen.lineTo(x + Math.sin(angle) * radius, y - Math.cos(angle) * radius);
      });
    }
  }

  #paintNames(chosenId) {
    const { actors, villages } = this.#scene.map;
    const radius = this.#radius;
    const chosen = actors.get(chosenId);
    const isSparse = actors.size <= MOST_LABELLED && this.#camera.scale >= 8;
    const named = isSparse ? this.#inDrawingOrder(chosenId).reverse() : [];
    const sharing = ({ x, z }) => named.filter((other) => other.x === x && other.z === z);
    const nameOf = (actor) => {
      const others = sharing(actor).length - 1;
      return `${actor.kind}#${actor.id}${others > 0 ? ` +${others}` : ""}`;
    };
    for (const [x, y] of named.map((actor) => this.#pixelOf(actor)))
      this.#taken.push({ x, y, half: radius, halfHeight: radius });
    if (chosen) {
      this.#stroke("#ffffff", { width: 2 }, (pen) =>
        pen.arc(...this.#pixelOf(chosen), radius + 4, 0, FULL_TURN),
      );
      this.#label(nameOf(chosen), this.#pixelOf(chosen), radius + 6, "#ffffff", true);
    }
    for (const { id, center, low, is_raided } of villages.length <= MOST_LABELLED ? villages : []) {
      const name = `village#${id}${is_raided ? " (raid)" : ""}`;
      this.#label(name, this.#pixel(center[0], low[2]), 2, is_raided ? RAID : VILLAGE);
    }
    for (const actor of named)
      if (actor !== chosen && actor === sharing(actor)[0])
        this.#label(nameOf(actor), this.#pixelOf(actor), radius + 2, kindColour(actor.kind));
  }
}
