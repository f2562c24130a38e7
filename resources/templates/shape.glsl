// title = "My shape"
// description = "A diamond."
// kind = "shape"
//
// [params.radius]
// type = "float"
// default = 0.35
// min = 0
// max = 1
// unit = "height"
// handle = "radius"
// help = "From the middle to a corner."

// The distance to the outline, negative inside. Fill, borders, shadow and glow come for free.
float field(vec2 p) {
    return (abs(p.x) + abs(p.y) - radius) * sqrt(0.5);
}
