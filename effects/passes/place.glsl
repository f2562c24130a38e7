// title = "Place"
// description = "Moves, scales and turns a layer."
// kind = "distortion"
// uses = ["placement"]
//
// [params.across]
// type = "float"
// default = 1
// min = 1
// max = 1000000.0
// help = "How many frames wide the source is."
//
// [params.down]
// type = "float"
// default = 1
// min = 1
// max = 1000000.0
// help = "How many frames high."

vec2 distort(vec2 p) {
    return rotate(p - position, -rotation) / (max(scale, 1e-5) * vec2(across, down));
}

#ifdef SS_CLEARANCE
float ss_clearance(vec2 p) {
    vec2 beyond = abs(rotate(p - position, -rotation)) - 0.5 * frame * scale * vec2(across, down);
    return max(beyond.x, beyond.y);
}
#endif
