// title = "LUT"
// description = "Colours from a .cube look-up table, 1D or 3D."
// # A 1D table is a curve for each channel. A 3D table is a lattice of colours through the RGB
// # cube. Each of its cells splits into six tetrahedra round the grey diagonal, and a colour is
// # a mix of the four corners of its own, so greys depend on greys alone.
// kind = "filter"
// family = "colour"
// keywords = "cube look-up table color film emulation cinematic log"
// sample = "mountains.jpg"
// uses = ["tone"]
// reach = {}
// opaque = []
// pointwise = true
// steady = true
// presets."Teal and orange" = { look = "teal-and-orange" }
// presets."Warm print" = { look = "warm-print" }
// presets."Bleach bypass" = { look = "bleach-bypass" }
//
// [params.file]
// type = "image"
// prepare = "lut"
// help = "A .cube file. It is given sRGB values."
//
// [params.look]
// type = "choice"
// default = "teal-and-orange"
// choices = ["teal-and-orange", "warm-print", "bleach-bypass"]
// when = { file = false }
// help = "What stands in until there is a file."
//
// [params.amount]
// type = "float"
// default = 1
// min = 0
// max = 1
// animate = [0, 1, 0]
// help = "How much of the change shows."

// The table holds the curves and then the lattice, in rows of 1024.
vec3 entry(float index) {
#ifdef SS_STUDIO
    return texelFetch(ss_file, ivec2(int(index) & 1023, int(index) >> 10), 0).rgb;
#else
    float rows = ceil((file_curve + file_side * file_side * file_side) / 1024.0);
    return file(vec2(fract((index + 0.5) / 1024.0), (floor(index / 1024.0) + 0.5) / rows)).rgb;
#endif
}

vec3 alongCurves(vec3 c) {
    vec3 at = c * (file_curve - 1.0), below = min(floor(at), file_curve - 2.0);
    return mix(vec3(entry(below.r).r, entry(below.g).g, entry(below.b).b),
               vec3(entry(below.r + 1.0).r, entry(below.g + 1.0).g, entry(below.b + 1.0).b), at - below);
}

// Walk from a cell's darkest corner to its lightest, along the axis of the largest share first.
vec3 inLattice(vec3 c) {
    vec3 at = c * (file_side - 1.0), cell = min(floor(at), file_side - 2.0), share = at - cell;
    vec3 strides = vec3(1.0, file_side, file_side * file_side);
    float most = max(share.r, max(share.g, share.b)), least = min(share.r, min(share.g, share.b));
    float middle = share.r + share.g + share.b - most - least;
    float first = share.r == most ? strides.r : share.g == most ? strides.g : strides.b;
    float last = share.b == least ? strides.b : share.g == least ? strides.g : strides.r;
    float darkest = file_curve + dot(cell, strides), lightest = darkest + dot(vec3(1.0), strides);
    return (1.0 - most) * entry(darkest) + (most - middle) * entry(darkest + first)
        + (middle - least) * entry(lightest - last) + least * entry(lightest);
}

vec3 standIn(vec3 c) {
    float grey = luminance(c);
    if (look == BLEACH_BYPASS) return smoothstep(-0.04, 1.0, mix(c, vec3(grey), 0.6));
    c = mix(c, smoothstep(0.0, 1.0, c), 0.35);
    if (look == WARM_PRINT) return mix(vec3(0.09, 0.06, 0.06), vec3(1.0, 0.95, 0.84), c);
    float warmth = clamp(2.0 * (c.r - c.b) + 1.2 * (grey - 0.5), -1.0, 1.0);
    return mix(c, vec3(grey), 0.2) + vec3(0.46, -0.06, -0.34) * warmth * grey * (1.0 - grey);
}

// In sRGB values, with straight alpha. If nothing follows, that is written out as it is.
#define OWN_ENCODING
vec4 encodedAt(vec2 p) {
    vec4 color = source();
    vec3 before = ss_curved(clamp(straight(color), 0.0, 1.0)), c = before;
    if (!has_file) c = standIn(c);
    if (file_curve > 0.0) c = clamp(alongCurves(c), 0.0, 1.0);
    if (file_side > 0.0) c = inLattice(c);
    return vec4(mix(before, clamp(c, 0.0, 1.0), amount), color.a);
}

vec4 apply(vec2 p) {
    vec4 color = encodedAt(p);
    return vec4(toLinear(color.rgb), 1.0) * color.a;
}
