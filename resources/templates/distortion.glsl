// title = "My distortion"
// description = "Twists the middle."
// kind = "distortion"
//
// [params.twist]
// type = "float"
// default = 2
// min = -10
// max = 10
// help = "How far the centre turns, in radians."

// The position at which to read the layer.
vec2 distort(vec2 p) {
    return rotate(p, twist * falloff(length(p), 0.5));
}
