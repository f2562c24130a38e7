// title = "Kaleidoscope"
// description = "Mirrored segments that blend where they meet."
// kind = "filter"
// family = "looks"
// keywords = "mirror mandala symmetry"
// collection = "challenges"
// order = 3
// sample = "brushes.jpg"
// uses = ["mirror"]
// opaque = []
// presets."Mandala" = { segments = 12, zoom = 0.8 }
// presets."Four mirrors" = { segments = 2, smoothness = 0 }
//
// # A pixel's angle about the centre is folded into one slice, and the picture is read there.
// # Near each mirror the two sides are mixed, which hides the fold.
//
// [params.segments]
// type = "int"
// default = 6
// min = 2
// max = 24
// help = "How many mirrored pairs go round."
//
// [params.rotation]
// type = "angle"
// default = 0
// animate = [-30, 25, -30]
// help = "Turns the picture under the mirrors."
//
// [params.smoothness]
// type = "float"
// default = 0.1
// min = 0
// max = 0.5
// help = "How much of a segment blends into its neighbours."
//
// [params.center]
// type = "point"
// default = [0.5, 0.5]
// label = "Centre"
// help = "Where the mirrors meet."
//
// [params.zoom]
// type = "float"
// default = 1
// min = 0.25
// max = 5
// help = "Magnifies the picture."

vec4 seen(float radius, float angle) {
    vec2 q = mirrored(center - radius * heading(angle + rotation));
    return source(q, vec2(pixel / zoom, 0.0), vec2(0.0, pixel / zoom));
}

vec4 apply(vec2 p) {
    vec2 q = p - center;
    float radius = length(q) / zoom, slice = PI / float(segments);
    float turns = angleOf(vec2(-q.y, q.x)) / slice;
    // Each side of the nearest mirror carries on a little past it, and the two are mixed.
    float nearest = floor(turns + 0.5), mirror = mod(nearest, 2.0), past = turns - nearest;
    float share = ramp(SMOOTHSTEP, -smoothness, smoothness, abs(past));
    past = abs(past) * (1.0 - 2.0 * mirror);
    return mix(seen(radius, (mirror - past) * slice), seen(radius, (mirror + past) * slice), share);
}
