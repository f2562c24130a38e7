// title = "Shape morph"
// description = "One shape becomes another by mixing their distances."
// kind = "shape"
// family = "shapes"
// keywords = "blend transform"
// collection = "chapter"
// order = 8
// uses = ["distance"]
// reach = { radius = 1.3 }
// presets."Star to heart" = { first_shape = "star", second_shape = "heart", fill = "#ff6b8b", rim_color = "#d6285a" }
// presets."Circle to star" = { second_shape = "star", fill = "#ffd166", rim_color = "#f08c00" }
//
// # The signed distances to two outlines are mixed, along a smoothstep. Where the mix is zero
// # lies an outline between the two.
//
// [params.morph]
// type = "float"
// default = 0.5
// min = 0
// max = 1
// animate = [0, 1, 0]
// easing = "linear"
// help = "From the first shape at 0 to the second at 1."
//
// [params.first_shape]
// type = "choice"
// choices = ["@outlines"]
// default = "circle"
// help = "The shape at 0."
//
// [params.second_shape]
// type = "choice"
// choices = ["@outlines"]
// default = "square"
// help = "The shape at 1."
//
// [params.radius]
// type = "float"
// default = 0.3
// min = 0
// max = 1
// unit = "height"
// handle = "radius"
// help = "The size of the shape."
//
// [params.rim_color]
// type = "color"
// default = "#334dcc"
// label = "Rim colour"
// help = "The colour at the rim."
//
// [params.fill]
// default = "#6699ff"

float field(vec2 p) {
    float first = outlineDistance(first_shape, p, radius);
    return mix(first, outlineDistance(second_shape, p, radius), ease(SMOOTHSTEP, morph));
}

#define OWN_FILL
vec4 fillAt(vec2 p, float d) {
    // Depth as a share of the way to the middle has no creases along the diagonals of a square.
    return mix(rim_color, fill, ramp(SMOOTHSTEP, 0.0, 0.75, -d / max(length(p) - d, 1e-6)));
}
