// title = "My generator"
// description = "Rings of colour that drift outwards."
// kind = "generator"
//
// [params.rings]
// type = "float"
// default = 4
// min = 1
// max = 20
// help = "How many rings fit in the frame's height."
//
// [params.color]
// type = "color"
// default = "#6675f5"
// help = "The colour of the rings."

// p is in frame heights from the centre, with y down. Colours are linear and premultiplied.
vec4 generate(vec2 p) {
    float wave = 0.5 + 0.5 * cos(TAU * (length(p) * rings - time));
    return color * wave;
}
