// title = "Transition curves"
// description = "Linear in red, smoothstep in green and smootherstep in blue."
// kind = "generator"
// family = "backgrounds"
// keywords = "graph plot easing"
// collection = "chapter"
// order = 1
// presets."Bold curves" = { line_width = 0.02, grid = false }
// presets."Curves as an overlay" = { background = "#00000000", grid = false }
//
// # Each pixel walks along a curve to its nearest point, in two steps. A narrow pulse of that
// # distance is the line, evenly thick at any slope.
//
// [params.line_width]
// type = "float"
// default = 0.008
// min = 0
// max = 0.05
// unit = "height"
// help = "The width of the three lines."
//
// [params.dots]
// type = "bool"
// default = true
// help = "Mark one place on each curve with a dot."
//
// [params.marker]
// type = "float"
// default = 0.5
// min = 0
// max = 1
// animate = [0.5, 1, 0.5, 0, 0.5]
// easing = "linear"
// when = { dots = true }
// help = "Where the dots stand along the curves."
//
// [params.margin]
// type = "float"
// default = 0.08
// min = 0
// max = 0.3
// unit = "height"
// help = "The space round the plot."
//
// [params.grid]
// type = "bool"
// default = true
// help = "Draw a grid behind the curves."
//
// [params.background]
// type = "color"
// default = "#0e1117"
// help = "The colour behind the plot."

vec2 plotSize() { return max(frame - 2.0 * margin, 0.05); }

vec2 pointAt(int kind, float t) { return (vec2(t, 1.0 - ease(kind, t)) - 0.5) * plotSize(); }

// How fast the point moves with t. Each curve's derivative is a power of the same bump.
vec2 velocityAt(int kind, float t) {
    float bump = t * (1.0 - t);
    float slope = kind == LINEAR ? 1.0 : kind == SMOOTHSTEP ? 6.0 * bump : 30.0 * bump * bump;
    return vec2(1.0, -slope) * plotSize();
}

// The change of t that comes nearest to p, were the curve to run straight on.
float stride(int kind, float t, vec2 p) {
    vec2 velocity = velocityAt(kind, t);
    return clamp(dot(p - pointAt(kind, t), velocity) / dot(velocity, velocity), -t, 1.0 - t);
}

// Measured from the nearest point, the line is as thick where it is steep.
float plotted(int kind, vec2 p) {
    float t = clamp(p.x / plotSize().x + 0.5, 0.0, 1.0);
#ifdef SS_STUDIO
    t += stride(kind, t, p);  // exported code takes one step
#endif
    vec2 velocity = velocityAt(kind, t), nearest = pointAt(kind, t) + stride(kind, t, p) * velocity;
    float line = shaped(SQUARE, distance(p, nearest), line_width, normalize(velocity) * pixel);
    if (!dots) return line;
    return max(line, inside(distance(p, pointAt(kind, marker)) - 2.2 * line_width));
}

vec4 generate(vec2 p) {
    vec4 color = background;
    if (grid) {
        vec2 cell = plotSize() / 4.0, gap = p - clamp(round(p / cell), -2.0, 2.0) * cell;
        float lines = max(shaped(SQUARE, gap.x, 0.002, vec2(pixel, 0.0)),
                          shaped(SQUARE, gap.y, 0.002, vec2(pixel, 0.0)));
        vec2 beyond = abs(p) - 0.5 * plotSize() - 0.002;
        color = over(vec4(0.035) * lines * inside(max(beyond.x, beyond.y)), color);
    }
    color = over(vec4(1.0, 0.045, 0.045, 1.0) * plotted(LINEAR, p), color);
    color = over(vec4(0.03, 0.8, 0.09, 1.0) * plotted(SMOOTHSTEP, p), color);
    return over(vec4(0.04, 0.17, 1.0, 1.0) * plotted(SMOOTHERSTEP, p), color);
}
