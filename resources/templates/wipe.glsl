// title = "My wipe"
// description = "A zigzag sweeps across."
// kind = "wipe"
//
// [params.teeth]
// type = "int"
// default = 6
// min = 1
// max = 40
// help = "How many teeth the edge has."

// When this pixel switches, from 0 to 1. Softness, profile, glow and exact ends come for free.
float wipe(vec2 p) {
    float zigzag = abs(2.0 * fract(p.y * float(teeth)) - 1.0);
    return mix(along(p, 0.0), zigzag, 0.08);
}
