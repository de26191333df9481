// Each mark is a quad whose pixels measure their distance to its shape, so edges are crisp at any zoom.
import { DASH_LENGTH, DASH_PERIOD } from "./surface.ts";

/** A dashed kind carries the phase of its dashes as a fraction. */
export const Kind = { round: 0, marked: 1, flat: 2, dashed: 3, ring: 4, dashedRing: 5, solid: 6 } as const;

export const VERTEX = /* glsl */ `
precision highp float;
attribute vec2 aCorner;
attribute vec2 aPosition;
attribute vec4 aShape; // radius, half length (half width for a ring), angle, kind
attribute vec4 aColor;
uniform mat3 uProjectionMatrix;
uniform mat3 uWorldTransformMatrix;
uniform mat3 uTransformMatrix;
uniform vec4 uColor;
uniform vec4 uWorldColorAlpha;
varying vec2 vLocal;
varying vec3 vShape;
varying vec4 vColor;
varying vec4 vTint; // of the containers above, premultiplied

void main() {
  float kind = aShape.w;
  vec2 size = aShape.xx + vec2(aShape.y, kind >= ${Kind.ring}.0 ? aShape.y : 0.0) + 1.0;
  vLocal = kind >= ${Kind.solid}.0 ? vec2(0.0) : aCorner * size;
  vec2 along = vec2(cos(aShape.z), sin(aShape.z));
  vec2 position = aPosition + along * vLocal.x + vec2(-along.y, along.x) * vLocal.y;
  gl_Position = vec4((uProjectionMatrix * uWorldTransformMatrix * uTransformMatrix * vec3(position, 1.0)).xy, 0.0, 1.0);
  vShape = vec3(aShape.xy, kind + 0.01);
  vColor = aColor.bgra;
  vTint = uColor * uWorldColorAlpha;
}`;

export const FRAGMENT = /* glsl */ `
precision highp float;
uniform float uDensity;
varying vec2 vLocal;
varying vec3 vShape;
varying vec4 vColor;
varying vec4 vTint;

float cover(float outside) { return clamp(0.5 - outside * uDensity, 0.0, 1.0); }

float dash(float along) {
  return cover(abs(mod(along, ${DASH_PERIOD}.0) - ${DASH_PERIOD / 2}) - ${DASH_LENGTH / 2});
}

void main() {
  float radius = vShape.x;
  float halfLength = vShape.y;
  int kind = int(vShape.z);
  vec3 color = vColor.rgb;
  float alpha = vColor.a;
  if (kind <= ${Kind.marked}) {
    float outside = length(vec2(max(abs(vLocal.x) - halfLength, 0.0), vLocal.y)) - radius;
    alpha *= cover(outside);
    if (kind == ${Kind.marked}) {
      float mark = length(vec2(vLocal.x - clamp(vLocal.x, 0.35 * radius, 0.78 * radius), vLocal.y));
      color = mix(color, vec3(1.0), 0.3 * cover(-outside - 1.0));
      color = mix(color, vec3(0.05, 0.07, 0.1), 0.6 * cover(mark - clamp(0.07 * radius, 0.55, 1.5)));
    }
  } else if (kind <= ${Kind.dashed}) {
    alpha *= cover(abs(vLocal.y) - radius) * cover(abs(vLocal.x) - halfLength);
    if (kind == ${Kind.dashed}) alpha *= dash(vLocal.x + halfLength + fract(vShape.z) * ${DASH_PERIOD}.0);
  } else if (kind <= ${Kind.dashedRing}) {
    alpha *= cover(abs(length(vLocal) - radius) - halfLength);
    if (kind == ${Kind.dashedRing}) alpha *= dash(atan(vLocal.y, vLocal.x) * radius);
  }
  gl_FragColor = vec4(color * alpha, alpha) * vTint;
}`;
