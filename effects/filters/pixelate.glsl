// title = "Pixelate"
// description = "Square cells, each the average of what it covers."
// # Reading one point of each cell would flicker as the picture moves. So a first pass averages
// # each cell, in linear light, and leaves the result at its middle. Every pixel then reads the
// # middle of its own cell.
// kind = "filter"
// family = "looks"
// keywords = "mosaic censor blocks 8-bit retro led tiles"
// sample = "brushes.jpg"
// uses = ["distance"]
// passes.averaged = { draw = "averageAtMiddle", shrink = 2 }
// reach = { size = 1 }
// edges = "repeat"
// steady = true
// presets."Mosaic tiles" = { size = 0.04, gap = 0.1, roundness = 0.3, background = "#f4f1ea" }
// presets."LED wall" = { size = 0.02, gap = 0.15, roundness = 1, background = "#050507" }
//
// [params.size]
// type = "float"
// default = 0.025
// min = 0.002
// max = 0.25
// unit = "height"
// animate = [0.025, 0.0625, 0.025]
// help = "The side of a cell."
//
// [params.gap]
// type = "float"
// default = 0
// min = 0
// max = 0.6
// optional = true
// help = "The share of each cell that parts it from the next."
//
// [params.roundness]
// type = "float"
// default = 0.3
// min = 0
// max = 1
// when = { gap = true }
// help = "From square tiles to discs."
//
// [params.background]
// type = "color"
// default = "#000000"
// when = { gap = true }
// help = "What shows in the gaps."

// The corners of the cell that holds p, cut to the picture.
vec4 cellAround(vec2 p) {
    vec2 corner = size * floor(p / size + 1e-4);
    return vec4(ss_withinSource(corner), ss_withinSource(corner + size));
}

// A bilinear read averages two pixels each way.
float tapsAcross(float most) { return clamp(ceil(0.5 * size / pixel - 0.01), 1.0, most); }

#ifdef SS_STUDIO
vec2 middleOf(vec4 cell) { return 0.5 * (cell.xy + cell.zw) + 0.2 * pixel; }

vec4 averageAtMiddle(vec2 p) {
    vec4 cell = cellAround(p), sum = vec4(0.0);
    float taps = distance(p, middleOf(cell)) < 1.42 * pixel ? tapsAcross(128.0) : 1.0;
    vec2 stride = (cell.zw - cell.xy) / taps, tap = vec2(0.5);
    do {
        sum += source(cell.xy + tap * stride);
        tap = tap.x + 1.0 < taps ? tap + vec2(1.0, 0.0) : vec2(0.5, tap.y + 1.0);
    } while (tap.y < taps);
    return sum / (taps * taps);
}

vec4 colorOf(vec4 cell) {
    ivec2 texels = textureSize(ss_averaged, 0);
    ivec2 at = ivec2(ss_inPicture(middleOf(cell) / frame + 0.5) * vec2(texels));
    return texelFetch(ss_averaged, clamp(at, ivec2(0), texels - 1), 0);
}
#else
// Exported code has no first pass, so each pixel averages its cell.
vec4 colorOf(vec4 cell) {
    float taps = tapsAcross(8.0);
    vec4 sum = vec4(0.0);
    for (float y = 0.5; y < 8.0; y++) {
        for (float x = 0.5; x < 8.0; x++) {
            if (max(x, y) < taps) sum += source(mix(cell.xy, cell.zw, vec2(x, y) / taps));
        }
    }
    return sum / (taps * taps);
}

vec4 averageAtMiddle(vec2 p) { return colorOf(cellAround(p)); }
#endif

vec4 apply(vec2 p) {
    vec4 color = colorOf(cellAround(p));
    if (gap == 0.0) return color;
    float side = 0.5 * (1.0 - gap) * size;
    float d = boxDistance(mod(p, size) - 0.5 * size, vec2(side), roundness * side);
    return mix(background * color.a, color, clamp(0.5 - d / pixel, 0.0, 1.0));
}
