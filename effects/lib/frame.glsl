// description = "The frame, its coordinates, and reading pictures."

#ifdef SS_STUDIO
// A position p is in frame heights from the centre, with y pointing down.
uniform vec2 resolution;  // The frame's size in pixels.
uniform vec2 frame;       // The frame's size in heights: (aspect ratio, 1).
uniform float pixel;      // The side of one pixel, in heights.
uniform float time;       // Seconds since the layer began.
uniform float progress;   // How far a transition has come, from 0 to 1.

uniform float ss_fps;
uniform float ss_duration;  // of the layer, in seconds
uniform float ss_speed;  // of the progress, in a second
uniform bool ss_probing;

// A pass draws only part of the frame, through its layer's matrix, from part of a picture.
// Exported code draws all of it, from all of a picture. A software renderer loads each uniform for
// each pixel, so what a pass does not need is a constant.
uniform vec2 ss_passOrigin;  // where p is 0, in the pixels of the texture that is drawn into

// From one of those pixels to the same pixel of its pictures.
#ifdef SS_SHIFTED
uniform vec2 ss_inputShift;
#else
const vec2 ss_inputShift = vec2(0.0);
#endif

// The change of p, over `pixel`, to the next pixel across and down.
#ifdef SS_TURNED
uniform vec4 ss_passAxes;
#else
const vec4 ss_passAxes = vec4(1.0, 0.0, 0.0, 1.0);
#endif

// From a place in the frame to one in its pictures.
#ifdef SS_REFRAMED
uniform vec4 ss_inputAxes;
uniform vec2 ss_inputOrigin;
#else
const vec4 ss_inputAxes = vec4(1.0, 0.0, 0.0, 1.0);
const vec2 ss_inputOrigin = vec2(0.0);
#endif

vec2 ss_fromMiddle() { return mat2(ss_passAxes) * (gl_FragCoord.xy - ss_passOrigin); }
vec4 ss_frameCoord() { return vec4(ss_fromMiddle() + 0.5 * resolution, 0.5, 1.0); }
vec2 ss_pixelStep(vec2 pixels) { return mat2(ss_passAxes) * pixels * pixel; }
vec2 ss_inPicture(vec2 uv) { return mat2(ss_inputAxes) * uv + ss_inputOrigin; }
#else
vec4 ss_frameCoord() { return gl_FragCoord; }
vec2 ss_pixelStep(vec2 pixels) { return pixels * pixel; }
vec2 ss_inPicture(vec2 uv) { return uv; }
#endif

#ifdef SS_REFRAMED
uniform vec4 ss_sourceBox;  // left, top, right and bottom

float ss_pastSource(vec2 p) {
    vec2 beyond = max(ss_sourceBox.xy - p, p - ss_sourceBox.zw);
    return max(beyond.x, beyond.y);
}

vec2 ss_withinSource(vec2 p) { return clamp(p, ss_sourceBox.xy, ss_sourceBox.zw); }
#else
float ss_pastSource(vec2 p) { return max(abs(p.x) - 0.5 * frame.x, abs(p.y) - 0.5 * frame.y); }
vec2 ss_withinSource(vec2 p) { return clamp(p, -0.5 * frame, 0.5 * frame); }
#endif

#ifdef SS_WATCHED
bool ss_sawNan = false;
int ss_turns = 0;
bool ss_mayLoop() { return ++ss_turns <= SS_LOOP_TURNS; }
void ss_watch(vec4 x) { ss_sawNan = ss_sawNan || any(isnan(x)) || any(isinf(x)); }
#else
#define ss_watch(x)
#endif

const float PI = 3.14159265359;  // Half a turn, in radians.
const float TAU = 2.0 * PI;  // A whole turn, in radians.
const float TINY = 1e-12;  // Too small to matter, but safe to divide by.

// A direction of length 1. Angles run clockwise from pointing right.
vec2 heading(float angle) { return vec2(cos(angle), sin(angle)); }

// p turned clockwise about the origin, by an angle in radians.
vec2 rotate(vec2 p, float angle) {
    vec2 d = heading(angle);
    return vec2(p.x * d.x - p.y * d.y, p.x * d.y + p.y * d.x);
}

// The angle of a position from -PI to PI, as atan gives it, but defined at the origin too.
float angleOf(vec2 p) { return atan(p.y, abs(p.x) < TINY ? TINY : p.x); }

// How long the frame is in a direction.
float spanOf(float angle) { return dot(frame, abs(heading(angle))); }

// 0 at the corner that a sweep at this angle meets first, 1 at the last.
float along(vec2 p, float angle) { return dot(p, heading(angle)) / spanOf(angle) + 0.5; }

// The distances from a point to the nearest and the farthest part of the frame.
vec2 reachFrom(vec2 point) {
    return vec2(length(max(abs(point) - 0.5 * frame, 0.0)), length(abs(point) + 0.5 * frame));
}

// 0 at the part of the frame nearest to a point, 1 at the farthest.
float outward(vec2 p, vec2 point) {
    vec2 reach = reachFrom(point);
    return (distance(p, point) - reach.x) / (reach.y - reach.x);
}

vec4 ss_readHere(sampler2D picture) {
    ivec2 at = ivec2(gl_FragCoord.xy + ss_inputShift);
    return texelFetch(picture, min(at, textureSize(picture, 0) - 1), 0);
}

#ifdef SS_STUDIO
vec2 ss_pixelOf(vec2 p) { return inverse(mat2(ss_passAxes)) * p / pixel + ss_passOrigin; }

// A picture whose blocks of 4 by 4 pixels each lie in a row.
vec4 ss_readBlocks(sampler2D blocks) {
    ivec2 at = ivec2(gl_FragCoord.xy + ss_inputShift);
    return texelFetch(blocks, ivec2((at.x >> 2) * 16 + (at.y & 3) * 4 + (at.x & 3), at.y >> 2), 0);
}

// A picture that is resampled as it is read, through a matrix to its own pixels.
vec4 ss_readPlaced(sampler2D picture, vec4 axes, vec2 origin, vec2 at) {
    vec2 texel = mat2(axes) * (at + ss_inputShift) + origin;
    return textureLod(picture, texel / vec2(textureSize(picture, 0)), 0.0);
}
#endif

vec4 ss_readAt(sampler2D picture, vec2 p) {
    return textureLod(picture, ss_inPicture(p / frame + 0.5), 0.0);
}

// The mean of a grid of taps about p. `strides` are its two steps, in the picture's own coordinates.
vec4 ss_readTaps(sampler2D picture, vec2 p, mat2 strides, vec2 taps) {
    vec2 first = ss_inPicture(p / frame + 0.5) - strides * (0.5 * taps - 0.5), tap = vec2(0.0);
    vec4 sum = vec4(0.0);
    do {
        sum += textureLod(picture, first + strides * tap, 0.0);
        tap = tap.x + 1.0 < taps.x ? tap + vec2(1.0, 0.0) : vec2(0.0, tap.y + 1.0);
    } while (tap.y < taps.y);
    return sum / (taps.x * taps.y);
}

// The average over the parallelogram that one pixel covers, so that shrinking does not alias.
vec4 ss_readArea(sampler2D picture, vec2 p, vec2 dx, vec2 dy) {
    vec2 size = vec2(textureSize(picture, 0));
    mat2 moves = mat2(ss_inputAxes) * mat2(dx / frame, dy / frame);
    vec2 texels = vec2(length(moves[0] * size), length(moves[1] * size));
    vec2 taps = clamp(ceil(texels - 0.05), 1.0, 12.0);
    vec2 stride = (1.0 - 1.0 / max(texels, 1.0)) / max(taps - 1.0, 1.0);
    return ss_readTaps(picture, p, mat2(moves[0] * stride.x, moves[1] * stride.y), taps);
}
