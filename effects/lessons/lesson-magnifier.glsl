// title = "Magnifier"
// description = "A disc on a coarse grid of pixels."
// kind = "generator"
//
// [params.method]
// type = "choice"
// choices = ["step", "smoothstep", "fixed-width", "exact"]
// default = "exact"
// help = "How each big pixel is covered."
//
// [params.pixels]
// type = "int"
// default = 14
// min = 4
// max = 200
// help = "How many pixels fit across the panel."
//
// [params.fixed_width]
// type = "float"
// default = 0.04
// min = 0.001
// max = 0.3
// when = { method = ["fixed-width"] }
// help = "The width of the edge, as a share of the panel."
//
// [params.radius]
// type = "float"
// default = 0.36
// min = 0
// max = 0.5
// help = "The radius of the disc, as a share of the panel."
//
// [params.outline]
// type = "bool"
// default = true
// help = "Draw the true outline."
//
// [params.size]
// type = "float"
// default = 0.5
// min = 0.1
// max = 1
// unit = "height"
// help = "The side of the panel."
//
// [params.center]
// type = "point"
// default = [0.5, 0.5]
// label = "Centre"
// help = "Where the panel stands."

vec4 generate(vec2 p) {
    vec2 q = (p - center) / size, grid = (q + 0.5) * float(pixels);
    vec2 middle = (floor(grid) + 0.5) / float(pixels) - 0.5;
    float d = length(middle) - radius;
    vec2 slope = normalize(middle + 1e-6) / float(pixels);
    float across = abs(slope.x) + abs(slope.y);  // what `fwidth` would say

    float covered = pixelArea(-d, slope);
    if (method == STEP) covered = step(d, 0.0);
    if (method == SMOOTHSTEP) covered = 1.0 - smoothstep(-across, across, d);
    if (method == FIXED_WIDTH) covered = 1.0 - smoothstep(-0.5, 0.5, d / fixed_width);

    vec3 color = mix(vec3(0.012, 0.014, 0.02), vec3(0.9), covered);
    if (outline) color = mix(color, vec3(1.0, 0.2, 0.05), stroke(length(q) - radius, 0.006));
    return vec4(color, 1.0) * inside(max(abs(q.x), abs(q.y)) - 0.5);
}
