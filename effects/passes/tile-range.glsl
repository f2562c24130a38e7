// description = "The least and the most of the source's red in each tile."
// kind = "filter"
//
// [params.side]
// type = "int"
// default = 16
// min = 1
// max = 64
// help = "The side of a tile, in pixels."

float valueAt(ivec2 at) {
    return texelFetch(ss_source, clamp(at, ivec2(0), textureSize(ss_source, 0) - 1), 0).r;
}

// Widened by the steepest change between neighbours, which covers all that lies between them.
vec4 apply(vec2 p) {
    ivec2 corner = ivec2(gl_FragCoord.xy) * side - 1;
    float least = 1.0, most = 0.0, steepest = 0.0;
    for (int y = 0; y <= side; y++) {
        float left = valueAt(corner + ivec2(0, y));
        for (int x = 1; x <= side + 1; x++) {
            float here = valueAt(corner + ivec2(x, y)), below = valueAt(corner + ivec2(x, y + 1));
            least = min(least, here);
            most = max(most, here);
            steepest = max(steepest, abs(here - left) + abs(below - here));
            left = here;
        }
    }
    float slack = 3.0 * steepest + 0.002;
    return vec4(least - slack, most + slack, 0.0, 1.0);
}
