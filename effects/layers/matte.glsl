// title = "Matte"
// description = "Another layer that limits where a layer shows, or where a modifier acts."
// kind = "filter"
//
// [params.mode]
// type = "choice"
// choices = ["alpha", "luma"]
// default = "alpha"
// help = "Keep what lies under the other layer's solid parts, or under its bright parts."
//
// [params.invert]
// type = "bool"
// default = false
// help = "Keep the rest instead."

// The source is what the masks cover, and the picture `cutter` is the other layer.
vec4 apply(vec2 p) {
    vec4 other = cutter();
    float covered = clamp(mode == LUMA ? luma(other) * other.a : other.a, 0.0, 1.0);
    return source() * (invert ? 1.0 - covered : covered);
}
