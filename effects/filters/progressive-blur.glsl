// title = "Progressive blur"
// description = "A blur that grows towards one side, as under a phone's toolbar."
// # A smoothstep gives each pixel its radius. The picture is blurred four times, each about twice
// # as far as the last, and a pixel mixes the two that lie either side of its radius. It mixes
// # by squares, since the variances of blurs add.
// kind = "filter"
// family = "looks"
// keywords = "gradient variable graduated tilt-shift miniature depth of field toolbar"
// sample = "mountains.jpg"
// uses = ["tone", "dither"]
// passes.small = { shrink = 2 }
// passes.slight = { of = "small", blur = { radius = 0.1 } }
// passes.mild = { of = "small", blur = { radius = 0.22 } }
// passes.strong = { of = "small", shrink = 2, blur = { radius = 0.47 } }
// passes.whole = { of = "small", shrink = 2, blur = { radius = 1 } }
// passes.graded = { draw = "betweenLevels", shrink = 2 }
// reach = { radius = 3.5 }
// edges = "repeat"
// opaque = []
// steady = true
// presets."Under a toolbar" = { angle = 270, start = 0.7, end = 0.95, tint = "#ffffff40" }
// presets."Behind a caption" = { start = 0.45, radius = 0.035, tint = "#000000b3" }
// presets."Tilt-shift" = { both_sides = true, start = 0.1, end = 0.9, radius = 0.009 }
//
// [params.radius]
// type = "float"
// default = 0.024
// min = 0
// max = 0.1
// unit = "height"
// help = "How far it blurs where it is strongest."
//
// [params.angle]
// type = "angle"
// default = 90
// help = "The way in which it grows, clockwise from rightwards."
//
// [params.start]
// type = "float"
// default = 0.5
// min = 0
// max = 1
// animate = [0.6, 0.1, 0.6]
// help = "Where the blur begins, as a share of the way across."
//
// [params.end]
// type = "float"
// default = 1
// min = 0
// max = 1
// help = "Where it is whole."
//
// [params.both_sides]
// type = "bool"
// default = false
// help = "Grow both ways from a sharp line through the middle."
//
// [params.tint]
// type = "color"
// default = "#00000000"
// help = "A colour that fades in with the blur."

float strength(vec2 p) {
    float across = along(p, angle);
    return ramp(SMOOTHSTEP, start, end, both_sides ? abs(2.0 * across - 1.0) : across);
}

float shareOf(float x, float low, float high) {
    return clamp((x * x - low * low) / (high * high - low * low), 0.0, 1.0);
}

vec4 betweenLevels(vec2 p) {
    float x = strength(p);
    vec4 color = mix(slight(p), mild(p), shareOf(x, 0.1, 0.22));
    if (x > 0.22) color = mix(color, strong(p), shareOf(x, 0.22, 0.47));
    if (x > 0.47) color = mix(color, whole(p), shareOf(x, 0.47, 1.0));
    return color;
}

vec4 apply(vec2 p) {
    // The least of the blurs is also softened by its larger pixels.
    float x = strength(p), least = length(vec2(0.1 * radius, pixel));
    vec4 color = source();
    if (x > 0.0) color = mix(color, graded(p), shareOf(x * radius, 0.0, least));
    return tinted(color, tint * x);
}
