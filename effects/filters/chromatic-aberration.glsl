// title = "Chromatic aberration"
// description = "Colours part towards the edges, as through a simple lens."
// # A lens bends blue light more than red, so each colour makes a picture of its own size. Five
// # reads stand for the spectrum, and each channel takes those nearest to its own colour. That
// # makes a fringe a small rainbow rather than a second outline.
// kind = "filter"
// family = "looks"
// keywords = "rgb split shift fringe prism dispersion lens color"
// sample = "brushes.jpg"
// reach = { amount = 1 }
// edges = "repeat"
// opaque = []
// steady = true
// presets."Vintage lens" = { amount = 0.005, focus = 1 }
// presets."RGB split" = { direction = "sideways", amount = 0.007 }
//
// [params.amount]
// type = "float"
// default = 0.007
// min = 0
// max = 0.05
// unit = "height"
// animate = [0.002, 0.02, 0.002]
// help = "How far red and blue move, at most."
//
// [params.direction]
// type = "choice"
// default = "outwards"
// choices = ["outwards", "sideways"]
// help = "Part them away from a centre, or alike everywhere."
//
// [params.center]
// type = "point"
// default = [0.5, 0.5]
// label = "Centre"
// when = { direction = ["outwards"] }
// help = "The point that stays sharp."
//
// [params.focus]
// type = "float"
// default = 0.5
// min = 0
// max = 1
// when = { direction = ["outwards"] }
// help = "Keeps more of the middle sharp."
//
// [params.angle]
// type = "angle"
// default = 0
// when = { direction = ["sideways"] }
// help = "The way that red moves, clockwise from rightwards."

vec4 apply(vec2 p) {
    vec2 away = (p - center) / reachFrom(center).y;
    vec2 shift = amount * (direction == SIDEWAYS ? heading(angle) : away * mix(1.0, length(away), focus));
    vec4 yellow = source(p - 0.5 * shift), cyan = source(p + 0.5 * shift);
    vec4 red = mix(source(p - shift), yellow, 0.4), blue = mix(source(p + shift), cyan, 0.4);
    vec4 green = 0.6 * source() + 0.2 * (yellow + cyan);
    return vec4(red.r, green.g, blue.b, max(green.a, max(red.a, blue.a)));
}
