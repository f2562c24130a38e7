// title = "Stripes"
// description = "Hard or soft stripes that never shimmer."
// kind = "generator"
// family = "backgrounds"
// keywords = "lines pattern bars"
// collection = "tutorials"
// order = 2
// uses = ["edge"]
// plot = { function = "profile", width = "softness" }
// opaque = ["color", "background"]
// presets."Hazard tape" = { count = 9, angle = 45, softness = 0, color = "#ffc400", background = "#16161a" }
// presets."Pinstripes" = { count = 48, thickness = 0.08, softness = 0, color = "#8b98ff", background = "#141833" }
//
// # The fraction of the way across each repeat goes through a rise and a fall. Stripes too fine
// # for the pixels fade to their average.
//
// [params.count]
// type = "float"
// default = 5
// min = 1
// max = 2000
// label = "Stripes"
// help = "How many stripes cross the frame."
//
// [params.thickness]
// type = "float"
// default = 0.5
// min = 0
// max = 1
// help = "The share of each repeat that the stripe fills."
//
// [params.softness]
// type = "float"
// default = 0.1
// min = 0
// max = 1
// help = "The width of each side, as a share of a repeat."
//
// [params.angle]
// type = "angle"
// default = 0
// help = "The direction across the pattern, clockwise from rightwards."
//
// [params.offset]
// type = "float"
// default = 0
// min = -10
// max = 10
// animate = [0, 2]
// easing = "linear"
// help = "Slides the pattern, in repeats."
//
// [params.profile]
// when = { softness = true }
//
// [params.color]
// type = "color"
// default = "#ffffff"
// label = "Colour"
// help = "The colour of the stripes."
//
// [params.background]
// type = "color"
// default = "#000000"
// help = "The colour between them."

vec4 generate(vec2 p) {
    float x = along(p, angle) * count - offset;
    vec2 slope = heading(angle) * count * pixel / spanOf(angle);
    // Each stripe is a rise less a fall. Its neighbours count too, so `fract` leaves no seam.
    float value = 0.0;
    for (int i = -1; i <= 1; i++) {
        float local = fract(x) - 0.5 + float(i);
        value += rise(profile, local + 0.5 * thickness, softness, slope)
            - rise(profile, local - 0.5 * thickness, softness, slope);
    }
    // Stripes that the pixels cannot tell apart fade to their average rather than to moire.
    if (antialias == EXACT) value = mix(value, thickness, smoothstep(0.2, 0.45, length(slope)));
    return mix(background, color, clamp(value, 0.0, 1.0));
}
