// title = "Edge detection"
// description = "Black lines on white where brightness changes quickly."
// kind = "filter"
// family = "looks"
// keywords = "sketch sobel lines drawing"
// collection = "chapter"
// order = 6
// sample = "brushes.jpg"
// uses = ["brightness"]
// passes.brightness = { draw = "lumaOnWhite", grey = true, blur = { line_width = 1 } }
// reach = { line_width = 4 }
// edges = "repeat"
// opaque = []
// presets."Pencil sketch" = { threshold = 0.2, smoothing = 0.4, line_width = 0.0008 }
// presets."Marker pen" = { threshold = 0.14, smoothing = 0.03, line_width = 0.004 }
//
// # The brightness is blurred to the width of the lines, and its slope is measured. A smoothstep
// # about the threshold turns steep slopes into ink.
//
// [params.threshold]
// type = "float"
// default = 0.12
// min = 0
// max = 1
// animate = [0.12, 0.3, 0.12, 0.06, 0.12]
// help = "How great a step in brightness counts as an edge."
//
// [params.smoothing]
// type = "float"
// default = 0.1
// min = 0
// max = 0.5
// help = "The width of the soft threshold."
//
// [params.method]
// type = "choice"
// choices = ["sobel", "derivatives"]
// default = "sobel"
// help = "Screen derivatives work on 2×2 blocks, and miss edges between them."
//
// [params.line_width]
// type = "float"
// default = 0.0013
// min = 0
// max = 0.01
// unit = "height"
// optional = true
// help = "The size of the smallest detail, which sets how thick lines are. 0 leaves the blur out."

vec4 apply(vec2 p) {
    vec2 change = method == SOBEL ? ss_sobel(p, line_width) : slopeOf(brightness().r);
    // Scaled so that a step from black to white measures 1 at any size.
    float jump = length(change) * sqrt(4.0 + TAU * pow(line_width / pixel, 2.0));
    float soft = min(smoothing, 2.0 * threshold);
    float ink = ramp(SMOOTHSTEP, threshold - 0.5 * soft, threshold + 0.5 * soft + 1e-3, jump);
    return vec4(vec3(1.0 - ink), 1.0) * max(source().a, ink);
}
