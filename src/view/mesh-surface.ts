// The whole frame is one mesh and one draw call. Four vertices a mark beat instancing by far on a software renderer.
import { Buffer, BufferUsage, earcut, Geometry, Mesh, type Renderer, Shader } from "pixi.js";
import { FRAGMENT, Kind, VERTEX } from "./shaders.ts";
import { DASH_PERIOD, SMALLEST_MARKED, type Stroke, type Surface } from "./surface.ts";

/** x, y, radius, half length, angle, kind, colour. */
const WORDS = 7;
const QUAD = 4 * WORDS;
const MAX_FINGERPRINTED = 4000;

const pack = (color: number, opacity: number) => ((opacity * 255 + 0.5) << 24) | color;

export class MeshSurface implements Surface {
  readonly display: Mesh<Geometry, Shader>;
  private floats = new Float32Array(0);
  private words = new Int32Array(0);
  private used = 0;
  private readonly vertices = new Buffer({ data: this.floats, usage: BufferUsage.VERTEX | BufferUsage.COPY_DST });
  private readonly corners = new Buffer({
    data: new Float32Array(0),
    usage: BufferUsage.VERTEX | BufferUsage.COPY_DST,
  });
  private readonly indices = new Buffer({ data: new Uint32Array(0), usage: BufferUsage.INDEX | BufferUsage.COPY_DST });

  private readonly renderer: Renderer;

  constructor(renderer: Renderer) {
    this.renderer = renderer;
    this.grow();
    const interleaved = { buffer: this.vertices, stride: 4 * WORDS };
    const geometry = new Geometry({
      attributes: {
        aCorner: { buffer: this.corners, format: "float32x2" },
        aPosition: { ...interleaved, format: "float32x2", offset: 0 },
        aShape: { ...interleaved, format: "float32x4", offset: 8 },
        aColor: { ...interleaved, format: "unorm8x4", offset: 24 },
      },
      indexBuffer: this.indices,
    });
    const shader = Shader.from({
      gl: { vertex: VERTEX, fragment: FRAGMENT, preferredFragmentPrecision: "highp" },
      resources: { screen: { uDensity: { value: 1, type: "f32" } } },
    });
    this.display = new Mesh({ geometry, shader, visible: false, eventMode: "none" });
    this.display.once("destroyed", () => {
      geometry.destroy(true);
      shader.destroy();
    });
  }

  private grow(): void {
    const quads = Math.max(1024, (2 * this.floats.length) / QUAD);
    const words = new Int32Array(quads * QUAD);
    words.set(this.words);
    this.words = words;
    this.floats = new Float32Array(words.buffer);
    const corners = new Float32Array(8 * quads);
    const indices = new Uint32Array(6 * quads);
    for (let quad = 0, first = 0; quad < quads; quad++, first += 4) {
      corners.set([-1, -1, 1, -1, 1, 1, -1, 1], 8 * quad);
      indices.set([first, first + 1, first + 2, first, first + 2, first + 3], 6 * quad);
    }
    this.vertices.data = this.floats;
    this.corners.data = corners;
    this.indices.data = indices;
  }

  private quad(x: number, y: number, radius: number, half: number, angle: number, kind: number, color: number): void {
    if (this.used === this.floats.length) this.grow();
    const { floats, words, used } = this;
    for (let at = used; at < used + QUAD; at += WORDS) {
      floats[at] = x;
      floats[at + 1] = y;
      floats[at + 2] = radius;
      floats[at + 3] = half;
      floats[at + 4] = angle;
      floats[at + 5] = kind;
      words[at + 6] = color;
    }
    this.used = used + QUAD;
  }

  begin(): void {
    this.used = 0;
  }

  disc(x: number, y: number, radius: number, color: number, opacity: number, angle: number): void {
    const marked = radius >= SMALLEST_MARKED && !Number.isNaN(angle);
    // A shader's sine loses all accuracy on the angle of a ball that has rolled for long.
    const turn = marked ? angle - 2 * Math.PI * Math.round(angle / (2 * Math.PI)) : 0;
    this.quad(x, y, radius, 0, turn, marked ? Kind.marked : Kind.round, pack(color, opacity));
  }

  ring(x: number, y: number, radius: number, { color, opacity, width, dashed }: Stroke): void {
    this.quad(x, y, radius, width / 2, 0, dashed ? Kind.dashedRing : Kind.ring, pack(color, opacity));
  }

  line(x0: number, y0: number, x1: number, y1: number, stroke: Stroke, travelled: number): void {
    const { color, opacity, width, dashed } = stroke;
    const dx = x1 - x0;
    const dy = y1 - y0;
    // Round ends overlap at a path's joints, which would show as beads in a translucent line.
    const plain = opacity < 1 ? Kind.flat : Kind.round;
    const kind = dashed ? Kind.dashed + Math.min(0.98, (travelled / DASH_PERIOD) % 1) : plain;
    const half = Math.sqrt(dx * dx + dy * dy) / 2;
    this.quad(x0 + dx / 2, y0 + dy / 2, width / 2, half, Math.atan2(dy, dx), kind, pack(color, opacity));
  }

  fill(corners: number[], color: number, opacity: number): void {
    // Any quad whose diagonal from its first corner lies inside it is already two triangles.
    if (corners.length === 8 && side(corners, 1) * side(corners, 3) < 0) {
      this.patch(corners, 0, 1, 2, 3, pack(color, opacity));
      return;
    }
    const order = earcut(corners);
    for (let i = 0; i < order.length; i += 3) {
      this.patch(corners, order[i], order[i + 1], order[i + 2], order[i + 2], pack(color, opacity));
    }
  }

  private patch(corners: number[], a: number, b: number, c: number, d: number, color: number): void {
    this.quad(0, 0, 0, 0, 0, Kind.solid, color);
    let at = this.used - QUAD;
    for (const corner of [a, b, c, d]) {
      this.floats[at] = corners[2 * corner];
      this.floats[at + 1] = corners[2 * corner + 1];
      at += WORDS;
    }
  }

  /** Equal for equal frames. Undefined for a large one, which is not worth reading twice. */
  fingerprint(): number | undefined {
    if (this.used > MAX_FINGERPRINTED * QUAD) return undefined;
    let hash = this.used;
    for (let at = 0; at < this.used; at++) hash = Math.imul(hash ^ (hash >>> 15) ^ this.words[at], 0x2c1b3c6d);
    return hash;
  }

  end(): void {
    const { display, used } = this;
    // Pixi takes an index count of 0 to mean everything.
    display.visible = used > 0;
    if (used === 0 || !display.shader) return;
    display.geometry.indexCount = (6 * used) / QUAD;
    display.shader.resources.screen.uniforms.uDensity = this.renderer.resolution;
    this.vertices.update(4 * used);
  }
}

/** Which side of the diagonal from corner 0 to corner 2 a corner is on. */
const side = (xy: number[], corner: number) =>
  (xy[4] - xy[0]) * (xy[2 * corner + 1] - xy[1]) - (xy[5] - xy[1]) * (xy[2 * corner] - xy[0]);
