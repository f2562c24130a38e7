// description = "For a costly transition: between opaque pictures, it reads only what can show."
//
// [params.overlap]
// type = "vector"
// default = [0, 1]
// fixed = true
// help = "The progress from which the new picture shows, and that until which the old one does."
//
// [params.opaque_sides]
// type = "choice"
// choices = ["not-opaque", "old-side", "both-sides", "new-side"]
// default = "not-opaque"
// fixed = true
// help = "Which pictures show, if both are opaque. The planner sets it."

#ifdef SS_STUDIO
vec4 ss_side(vec4 color, int other) {
    if (opaque_sides == NOT_OPAQUE) return color;
    return vec4(opaque_sides == other ? vec3(0.0) : color.rgb, 1.0);
}

// As ss_readArea, with fewer taps that are spread to have the pixel's variance. With one size for
// both pictures, a footprint that they share is worked out once.
vec4 ss_averaged(sampler2D picture, int other, vec2 p, vec2 dx, vec2 dy) {
    if (opaque_sides == other) return vec4(0.0, 0.0, 0.0, 1.0);
    vec2 size = vec2(max(textureSize(ss_from, 0), textureSize(ss_to, 0)));
    mat2 moves = mat2(ss_inputAxes) * mat2(dx / frame, dy / frame);
    vec2 texels = vec2(length(moves[0] * size), length(moves[1] * size));
    vec2 taps = min(max(ceil(texels - 0.5), 1.0 + step(1.15, texels)), 12.0);
    vec2 variance = (texels * texels - 1.0) * clamp(10.0 * (texels - 1.15), 0.0, 1.0);
    vec2 stride = sqrt(abs(variance) / max((taps * taps - 1.0) * texels * texels, 1.0));
    if (min(p.x, p.y) >= 1e3) taps = vec2(1.0);  // so far outside, there is nothing to average
    return ss_side(ss_readTaps(picture, p, mat2(moves[0] * stride.x, moves[1] * stride.y), taps), other);
}

vec4 ss_old() { return ss_side(from(), NEW_SIDE); }
vec4 ss_old(vec2 p) { return ss_side(from(p), NEW_SIDE); }
vec4 ss_old(vec2 p, vec2 dx, vec2 dy) { return ss_averaged(ss_from, NEW_SIDE, p, dx, dy); }
vec4 ss_new() { return ss_side(to(), OLD_SIDE); }
vec4 ss_new(vec2 p) { return ss_side(to(p), OLD_SIDE); }
vec4 ss_new(vec2 p, vec2 dx, vec2 dy) { return ss_averaged(ss_to, OLD_SIDE, p, dx, dy); }

#define from ss_old
#define to ss_new
#endif
